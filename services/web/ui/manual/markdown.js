/** Turns one page's Markdown into HTML, with the same anchors as GitHub gives it. */
import Slugger from "github-slugger";
import MarkdownIt from "markdown-it";

// The manual is our own text, and the Content-Security-Policy would run no script in it anyway.
const parser = new MarkdownIt({ html: true });
export const escaped = parser.utils.escapeHtml;

// What scrolls sideways must be within reach of the keyboard.
const { rules } = parser.renderer;
const { fence } = rules;
rules.fence = (...given) => fence(...given).replace("<pre", '<pre tabindex="0"');
rules.table_open = () => '<div class="wide" tabindex="0"><table>';
rules.table_close = () => "</table></div>";

/**
 * `locate` is given each relative address. It answers with the attributes of a link to it, or with
 * null if the product does not hold it.
 */
export function render(markdown, locate) {
  const tokens = parser.parse(markdown, {});
  const slugger = new Slugger();
  const headings = [];
  tokens.forEach((token, at) => {
    if (token.type === "heading_open") {
      const text = plainText(tokens[at + 1]);
      const id = slugger.slug(text);
      token.attrSet("id", id);
      headings.push({ tag: token.tag, id, text });
    }
    // A column's alignment comes as a style attribute, which the policy refuses.
    const style = token.attrGet("style");
    if (style) token.attrs = [["class", style.replace("text-align:", "align-")]];
    relink(token.children ?? [], locate);
  });
  return { html: parser.renderer.render(tokens, parser.options, {}), headings };
}

const plainText = ({ children }) =>
  children
    .filter(({ type }) => type === "text" || type === "code_inline")
    .map(({ content }) => content)
    .join("");

const isAbsolute = (address) => /^([a-z][a-z\d+.-]*:|\/\/)/i.test(address);

function relink(tokens, locate) {
  let opened;
  for (const token of tokens) {
    if (token.type === "image") {
      const address = token.attrGet("src");
      const found = !isAbsolute(address) && locate(address);
      if (found) token.attrSet("src", found.href);
      else Object.assign(token, { type: "text", content: plainText(token) });
    } else if (token.type === "link_open") {
      opened = token;
      const address = token.attrGet("href");
      if (isAbsolute(address) || address.startsWith("#")) continue;
      const found = locate(address);
      const title = `In Casewright’s source: ${address.replace(/^(\.\.\/)+/, "")}`;
      token.tag = found ? "a" : "span";
      token.attrs = Object.entries(found ?? { title });
    } else if (token.type === "link_close") {
      token.tag = opened.tag;
    }
  }
}
