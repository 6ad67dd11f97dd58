/** The whole document around one page: the top bar, the contents and the page's own sections. */
import { escaped } from "./markdown.js";
import { addressOf } from "./pages.js";

export function layOut(page, contents, { styles, icon }) {
  const entry = (each) => {
    const current = each === page ? ' aria-current="page"' : "";
    return `<li><a href="${escaped(addressOf(each))}"${current}>${escaped(each.title)}</a></li>`;
  };
  const part = ([title, pages]) => `<h2>${title}</h2><ul>${pages.map(entry).join("")}</ul>`;
  const sections = page.headings
    .filter(({ tag }) => tag === "h2")
    .map(({ id, text }) => `<li><a href="#${escaped(id)}">${escaped(text)}</a></li>`);
  const within = `<nav class="within" aria-label="On this page">
<h2>On this page</h2><ul>${sections.join("")}</ul>
</nav>`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escaped(page.title)} · Casewright manual</title>
<link rel="icon" type="image/svg+xml" href="${icon}">
<link rel="stylesheet" href="${styles}">
</head>
<body>
<header>
<a class="brand" href="/help"><img src="${icon}" alt="" width="22" height="22">Casewright manual</a>
<a class="to-contents" href="#manual:contents">Contents</a>
<a href="/">Your cases</a>
</header>
<div class="columns">
<main>${page.html}</main>
<nav id="manual:contents" class="contents" aria-label="Contents">${contents.map(part).join("")}</nav>
${sections.length > 1 ? within : ""}
</div>
</body>
</html>
`;
}
