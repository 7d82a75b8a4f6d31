// Through the Windows Imaging Component.

#include "platform/system_images.h"

#include "platform/windows/win32.h"

// After windows.h.
#include <objbase.h>
#include <wincodec.h>
#include <wrl/client.h>

#include <algorithm>
#include <span>

namespace vc::platform {
namespace {

using Microsoft::WRL::ComPtr;

constexpr UINT kRgbaBytes = 4;

// A GIF's frame may cover only a part of the picture.
UINT frame_offset(IWICBitmapFrameDecode& frame, const wchar_t* name) {
  ComPtr<IWICMetadataQueryReader> metadata;
  PROPVARIANT value{};
  const bool has_one = SUCCEEDED(frame.GetMetadataQueryReader(metadata.GetAddressOf())) &&
                       SUCCEEDED(metadata->GetMetadataByName(name, &value)) && value.vt == VT_UI2;
  return has_one ? value.uiVal : 0;
}

bool copy_first_frame(std::string_view bytes, UINT width, UINT height, std::span<BYTE> rgba) {
  ComPtr<IWICImagingFactory> factory;
  ComPtr<IWICStream> stream;
  ComPtr<IWICBitmapDecoder> decoder;
  ComPtr<IWICBitmapFrameDecode> frame;
  ComPtr<IWICFormatConverter> converted;
  UINT frame_width = 0;
  UINT frame_height = 0;
  auto* const file = reinterpret_cast<BYTE*>(const_cast<char*>(bytes.data()));  // only read
  if (FAILED(::CoCreateInstance(CLSID_WICImagingFactory, nullptr, CLSCTX_INPROC_SERVER,
                                IID_IWICImagingFactory,
                                reinterpret_cast<void**>(factory.GetAddressOf()))) ||
      FAILED(factory->CreateStream(stream.GetAddressOf())) ||
      FAILED(stream->InitializeFromMemory(file, static_cast<DWORD>(bytes.size()))) ||
      FAILED(factory->CreateDecoderFromStream(stream.Get(), nullptr, WICDecodeMetadataCacheOnDemand,
                                              decoder.GetAddressOf())) ||
      FAILED(decoder->GetFrame(0, frame.GetAddressOf())) ||
      FAILED(frame->GetSize(&frame_width, &frame_height)) ||
      FAILED(factory->CreateFormatConverter(converted.GetAddressOf())) ||
      FAILED(converted->Initialize(frame.Get(), GUID_WICPixelFormat32bppRGBA,
                                   WICBitmapDitherTypeNone, nullptr, 0,
                                   WICBitmapPaletteTypeCustom))) {
    return false;
  }
  const UINT left = frame_offset(*frame.Get(), L"/imgdesc/Left");
  const UINT top = frame_offset(*frame.Get(), L"/imgdesc/Top");
  if (left >= width || top >= height) return false;
  const WICRect shown{0, 0, static_cast<INT>(std::min(frame_width, width - left)),
                      static_cast<INT>(std::min(frame_height, height - top))};
  const std::span<BYTE> from_corner =
      rgba.subspan(kRgbaBytes * ((std::size_t{top} * width) + left));
  return SUCCEEDED(converted->CopyPixels(
      &shown, kRgbaBytes * width, static_cast<UINT>(from_corner.size()), from_corner.data()));
}

}  // namespace

SystemResult<std::vector<std::uint8_t>> decode_with_system(std::string_view bytes, int width,
                                                           int height) {
  // With a spare row, since the copy may ask for whole rows from the frame's corner on.
  std::vector<std::uint8_t> rgba(std::size_t{kRgbaBytes} * width * (height + 1));
  const HRESULT joined = ::CoInitializeEx(nullptr, COINIT_MULTITHREADED);
  const bool is_copied = copy_first_frame(bytes, width, height, rgba);
  if (SUCCEEDED(joined)) ::CoUninitialize();
  if (!is_copied) return {.error = failure::device};
  rgba.resize(std::size_t{kRgbaBytes} * width * height);
  return {std::move(rgba)};
}

}  // namespace vc::platform
