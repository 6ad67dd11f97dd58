import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";

import { SCREENS } from "../src/shell/screens";
import { buildManual } from "./build.js";
import { findPages, REPOSITORY } from "./pages.js";

// It reads a cookie as it is imported, and there is no browser here.
vi.mock("../src/account/SignInWays", () => ({}));

function built(files) {
  const root = mkdtempSync(join(tmpdir(), "manual-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  return buildManual(root, (name) => `/assets/${name}`, { styles: "/a.css", icon: "/a.svg" });
}

const screensIn = (routes) =>
  routes.flatMap((route) => (route.children ? screensIn(route.children) : route));

test.each(screensIn(SCREENS))("the screen at $path has a page in the manual", ({ handle }) => {
  expect(findPages(REPOSITORY).map(({ name }) => name)).toContain(handle?.help);
});

test("no two files of the manual have the same address", () => {
  const names = findPages(REPOSITORY).map(({ name }) => name);
  expect(names).toEqual([...new Set(names)]);
});

test.each([
  ["[a](../status.md#why)", '<a href="/help/status#why">a</a>'],
  ["[a](../../README.md)", '<a href="/help">a</a>'],
  ["[a](../../CHANGELOG.md)", '<a href="/help/changelog">a</a>'],
  ["[a](../reference/)", '<a href="#manual:contents">a</a>'],
  ["[a](#here)", '<a href="#here">a</a>'],
  ["[a](https://example.org/a.md)", '<a href="https://example.org/a.md">a</a>'],
  ["[a](../log.csv)", '<a href="/assets/log.csv" download="log.csv">a</a>'],
  ["[a](../../Makefile)", '<span title="In Casewright’s source: Makefile">a</span>'],
  ["![a](../pictures/a.png)", '<img src="/assets/a.png" alt="a">'],
  ["![a](https://example.org/a.png)", "<p>a</p>"],
  ["## The `check` command’s exit", '<h2 id="the-check-commands-exit">'],
  ["## Twice\n## Twice", '<h2 id="twice-1">'],
  ["| a |\n|--:|\n| 1 |", '<td class="align-right">1</td>'],
])("%j becomes %s", (markdown, html) => {
  const others = ["README.md", "CHANGELOG.md", "Makefile", "docs/status.md", "docs/log.csv"];
  const pages = built({
    ...Object.fromEntries([...others, "docs/pictures/a.png"].map((file) => [file, "Text"])),
    "docs/reference/page.md": markdown,
  });
  expect(pages.get("reference/page")).toContain(html);
});

test("the contents list every page by its title, a new one included", () => {
  const page = built({
    "README.md": "# Welcome",
    "docs/glossary.md": "# Glossary",
    "docs/new.md": "# Q & A",
    "docs/reference/keys.md": "# Keys",
    "docs/tutorial.md": "# Tutorial",
  }).get("new");
  const contents = page.slice(page.indexOf('aria-label="Contents"'));
  expect([...contents.matchAll(/>([^<\n]+)</g)].map(([, text]) => text).join(", ")).toBe(
    "Start here, Welcome, Tutorial, Glossary, Topics, Q &amp; A, Reference, Keys",
  );
  expect(contents).toContain('<a href="/help/new" aria-current="page">');
});
