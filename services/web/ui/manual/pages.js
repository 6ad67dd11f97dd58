/** Which files make up the manual, and the address and the place in the contents of each. */
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath, URL } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../../..", import.meta.url));

// Pages keep the order given here. Any other is a topic, unless it is in docs/reference.
const PARTS = {
  "Start here": ["index", "tutorial", "glossary"],
  "By role": ["engineer", "approver", "assessor", "agents", "operator"],
  Topics: [],
  Reference: [],
  "The project": ["architecture", "contributing", "changelog"],
};

/** Each page has its `file` within `root`, its `name` under /help, and its `markdown`. */
export function findPages(root) {
  const docs = readdirSync(join(root, "docs"), { recursive: true });
  return [...readdirSync(root), ...docs.map((file) => `docs/${file.replaceAll(sep, "/")}`)]
    .filter((file) => file.endsWith(".md"))
    .map((file) => ({
      file,
      name: file
        .toLowerCase()
        .replace(/^docs\/|\.md$/g, "")
        .replace(/\breadme$/, "index"),
      markdown: readFileSync(join(root, file), "utf8"),
    }));
}

export const addressOf = ({ name }) => (name === "index" ? "/help" : `/help/${name}`);

/** Pairs of a heading and its pages. */
export function contentsOf(pages) {
  const partOf = ({ name }) =>
    Object.keys(PARTS).find((part) => PARTS[part].includes(name)) ??
    (name.startsWith("reference/") ? "Reference" : "Topics");
  return Object.entries(PARTS)
    .map(([part, order]) => [
      part,
      pages
        .filter((page) => partOf(page) === part)
        .sort(
          (a, b) =>
            order.indexOf(a.name) - order.indexOf(b.name) || a.title.localeCompare(b.title, "en"),
        ),
    ])
    .filter(([, listed]) => listed.length);
}
