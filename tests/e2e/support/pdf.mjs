// Small PDFs and scans, made on the spot.
import { execFileSync } from "node:child_process";

// Each page is its lines of ASCII text, or { scan: text } for a picture of them.
export function makePdf(pages) {
  const objects = ["<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"];
  const add = (object) => `${objects.push(object)} 0 R`;
  const stream = (entries, bytes) => add(`<< ${entries} /Length ${bytes.length} >>\nstream\n${bytes}\nendstream`);
  const kids = pages.map((page) => {
    let [resources, drawing] = ["/Font << /F 3 0 R >>", "q 612 0 0 200 0 0 cm /I Do Q"];
    if (page.scan) {
      const entries = "/Subtype /Image /Width 1224 /Height 400 /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode";
      resources = `/XObject << /I ${stream(entries, pictureOf(page.scan, "-jpeg").toString("latin1"))} >>`;
    } else {
      drawing = `BT /F 18 Tf 24 TL 30 180 Td ${page.split("\n").map((line) => `(${line}) '`).join(" ")} ET`;
    }
    return add(`<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 200] /Resources << ${resources} >> /Contents ${stream("", drawing)} >>`);
  });
  objects[1] = `<< /Type /Pages /Kids [${kids.join(" ")}] /Count ${kids.length} >>`;
  let [file, table] = ["%PDF-1.4\n", "0000000000 65535 f \n"];
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const size = objects.length + 1;
  return Buffer.from(`${file}xref\n0 ${size}\n${table}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`, "latin1");
}

export const pictureOf = (text, format = "-png") => execFileSync("pdftoppm", [format, "-r", "144", "-"], { input: makePdf([text]) });
