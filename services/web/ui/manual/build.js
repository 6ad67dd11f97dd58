/** Builds the manual beside the app, as plain pages that need no script and no internet. */
import { readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";

import { layOut } from "./layout.js";
import { render } from "./markdown.js";
import { addressOf, contentsOf, findPages, REPOSITORY } from "./pages.js";

const STYLES = "manual/manual.css";
const ICON = "src/styles/icon.svg";

/** The HTML of each page, by name. `publish` takes a picture or an example, and gives its address. */
export function buildManual(root, publish, look) {
  const sources = findPages(root);
  const locateFrom = (from) => (address) => {
    const [, path, anchor = ""] = /^([^#]*)(#.*)?$/.exec(address);
    const file = posix.join(posix.dirname(from), decodeURIComponent(path)).replace(/\/$/, "");
    const page = sources.find((each) => [file, `${file}/README.md`].includes(each.file));
    if (page) return { href: addressOf(page) + anchor };
    if (sources.some((each) => each.file.startsWith(`${file}/`))) {
      return { href: "#manual:contents" };
    }
    const onDisk = join(root, file);
    if (!file.startsWith("docs/") || !statSync(onDisk, { throwIfNoEntry: false })?.isFile()) {
      return null;
    }
    const name = posix.basename(file);
    return { href: publish(name, readFileSync(onDisk)), download: name };
  };
  const pages = sources.map(({ file, name, markdown }) => {
    const { html, headings } = render(markdown, locateFrom(file));
    return { name, html, headings, title: headings[0]?.text ?? name };
  });
  const contents = contentsOf(pages);
  return new Map(pages.map((page) => [page.name, layOut(page, contents, look)]));
}

/** The Vite plugin. The manual's style sheet is an entry of its own, so the app loads none of it. */
export const manual = () => ({
  name: "manual",
  apply: "build",
  config: () => ({ build: { rollupOptions: { input: ["index.html", STYLES] } } }),
  generateBundle(_, bundle) {
    const built = (source) =>
      `/${Object.values(bundle).find((each) => each.originalFileNames?.includes(source)).fileName}`;
    const publish = (name, source) =>
      `/${this.getFileName(this.emitFile({ type: "asset", name, source }))}`;
    const look = { styles: built(STYLES), icon: built(ICON) };
    for (const [name, source] of buildManual(REPOSITORY, publish, look)) {
      this.emitFile({ type: "asset", fileName: `help/${name}.html`, source });
    }
  },
});
