/** What DOCX and XLSX share: each is a ZIP of parts, most of them XML, which refer to each other. */
import { MonitorError } from "../../core/errors.ts";
import { unpackZip } from "../zip.ts";
import { eachElement, rootOf } from "./fold_xml.ts";

const XML_PART = /\.(?:xml|rels|vml)$/;

/** One part's reference to another. */
export interface Relation {
  /** The last word of its type, such as `worksheet`. */
  kind: string;
  part: string;
}

/** The parts of a Word document or a workbook, by their names in lower case. */
export class OfficeFile {
  /** The parts that could not be unpacked. */
  readonly damaged: string[];
  /** The XML parts that no reader has taken yet. Whatever is left at the end is read for its text. */
  readonly unread: Map<string, Uint8Array>;
  readonly #xml: Map<string, Uint8Array>;

  /** `what` names the kind of file in a failure. */
  constructor(private readonly what: string, private readonly bytes: Uint8Array) {
    const zip = unpackZip(bytes, (name) => XML_PART.test(partName(name)));
    if (!zip) throw this.unreadable("it is cut short, encrypted, or no such file");
    this.#xml = byPartName(zip.files);
    this.unread = new Map(this.#xml);
    this.damaged = zip.damaged.map(partName);
  }

  /** The name of the main part, whose root is `root`. */
  main(root: string): string {
    const declared = this.relations("").values().filter(({ kind }) => kind === "officeDocument");
    const name = [...declared.map(({ part }) => part), ...this.partsWithRoot(root)]
      .find((name) => this.#xml.has(name) && rootOf(this.#xml.get(name)!) === root);
    if (name === undefined) throw this.unreadable("its main part is missing or damaged");
    return name;
  }

  partsWithRoot(root: string): string[] {
    return [...this.unread].filter(([, xml]) => rootOf(xml) === root).map(([name]) => name);
  }

  /** A part's XML, for a reader that accounts for all its text. */
  take(name: string | undefined): Uint8Array | undefined {
    if (name === undefined) return undefined;
    this.unread.delete(name);
    return this.#xml.get(name);
  }

  /** What a part refers to within the file, by id. */
  relations(name: string): Map<string, Relation> {
    const relations = new Map<string, Relation>();
    eachElement(this.#relationsOf(name), (element) => {
      const target = element.attribute("Target")?.replaceAll("\\", "/");
      if (!target || element.attribute("TargetMode") === "External") return;
      relations.set(element.attribute("Id") ?? "", {
        kind: element.attribute("Type")?.split("/").at(-1) ?? "",
        part: partName(URL.parse(target, `file:///${name}`)?.pathname ?? target),
      });
    });
    return relations;
  }

  /** The addresses outside the file that a part refers to, by id. */
  links(name: string): Map<string, string> {
    const links = new Map<string, string>();
    eachElement(this.#relationsOf(name), (element) => {
      if (element.attribute("TargetMode") !== "External") return;
      links.set(element.attribute("Id") ?? "", element.attribute("Target") ?? "");
    });
    return links;
  }

  /** Parts of any kind. They are unpacked only now, since most pictures are never needed. */
  unpack(isWanted: (name: string) => boolean): Map<string, Uint8Array> {
    return byPartName(unpackZip(this.bytes, (name) => isWanted(partName(name)))?.files ?? new Map());
  }

  unreadable(why: string): MonitorError {
    return new MonitorError("bad_content", `The ${this.what} cannot be read (${why}).`, "compare_bytes");
  }

  #relationsOf(name: string): Uint8Array | undefined {
    return this.#xml.get(name.replace(/[^/]*$/, "_rels/$&.rels"));
  }
}

function byPartName(files: Map<string, Uint8Array>): Map<string, Uint8Array> {
  return new Map([...files].map(([name, bytes]) => [partName(name), bytes]));
}

/** Writers differ in slashes, letter case and escapes. */
function partName(path: string): string {
  return encodeURI(path.toWellFormed().replaceAll("\\", "/")).replaceAll("%25", "%").replace(/^\//, "")
    .toLowerCase();
}
