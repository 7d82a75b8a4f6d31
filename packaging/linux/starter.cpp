// bin/vaultcarver in the Linux packages. A program names its loader by an absolute path, so this
// static one finds the loader and the libraries that came with it, and becomes the real program.

#include <sys/auxv.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

constexpr int kCannotStart = 127;

// Our libcurl knows only where Debian keeps them.
void find_certificates() {
  if (::access("/etc/ssl/certs/ca-certificates.crt", R_OK) == 0) return;
  for (const char* file :
       {"/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (::access(file, R_OK) == 0) ::setenv("SSL_CERT_FILE", file, 0);
  }
}

}  // namespace

int main(int count, char** given) {
  std::array<char, PATH_MAX> resolved{};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives an address
  if (::realpath(reinterpret_cast<const char*>(::getauxval(AT_EXECFN)), resolved.data()) ==
      nullptr) {
    std::perror("vaultcarver cannot find itself");
    return kCannotStart;
  }
  const std::string self = resolved.data();
  const std::string prefix = self.substr(0, self.rfind('/', self.rfind('/') - 1));
  ::setenv("VAULTCARVER_COMMAND", self.c_str(), 1);
  ::setenv("GDK_PIXBUF_MODULE_FILE", (prefix + "/lib/vaultcarver/loaders.cache").c_str(), 1);
  if (::access("/etc/fonts/fonts.conf", R_OK) != 0)
    ::setenv("FONTCONFIG_FILE", (prefix + "/share/vaultcarver/fonts.conf").c_str(), 0);
  find_certificates();

  // Not LD_LIBRARY_PATH, which the programs that we run would inherit. $ORIGIN is the program's
  // folder, whose name may hold a colon.
  std::vector<std::string> words = {prefix + "/libexec/vaultcarver", "--library-path",
                                    "$ORIGIN/../lib/vaultcarver",
                                    prefix + "/libexec/vaultcarver-program"};
  words.insert(words.end(), given + 1, given + count);
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  ::execv(arguments[0], arguments.data());
  std::perror(("vaultcarver needs the whole folder that it came in. " + words[0]).c_str());
  return kCannotStart;
}
