// Searches the rows and paragraphs of the page. Text is only ever set as text.
const MOST_SHOWN = 100;
const field = document.querySelector("nav input");
const [found, contents] = ["found", "contents"].map((id) => document.getElementById(id));
const wordsIn = (node) => [...node.querySelectorAll("p")].map((p) => p.textContent).join(" · ");
let index;

function entryFor({ node, text }) {
  const [item, link, where] = ["li", "a", "small"].map((tag) => document.createElement(tag));
  link.href = "#";
  link.textContent = text.length > 110 ? `${text.slice(0, 110)}…` : text;
  where.textContent = node.closest("section").querySelector("h2").textContent;
  link.onclick = (event) => {
    event.preventDefault();
    document.querySelector(".hit")?.classList.remove("hit");
    node.classList.add("hit");
    node.scrollIntoView({ block: "center" });
  };
  link.append(where);
  item.append(link);
  return item;
}

field.addEventListener("input", () => {
  index ??= [...document.querySelectorAll("section tbody tr, section .prose")].map((node) => {
    const text = wordsIn(node);
    return { node, text, folded: text.toLowerCase() };
  });
  const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
  const hits = words.length ? index.filter(({ folded }) => words.every((w) => folded.includes(w))) : [];
  // An element's own row comes first, and before all the one that is called so.
  const rank = ({ node, folded }) => (node.id ? 1 + (folded.split(/[ :]/)[0] === words[0]) : 0);
  hits.sort((a, b) => rank(b) - rank(a));
  found.replaceChildren(...hits.slice(0, MOST_SHOWN).map(entryFor));
  contents.hidden = words.length > 0;
  const more = hits.length > MOST_SHOWN ? `, of which the first ${MOST_SHOWN}:` : "";
  document.querySelector("nav [role=status]").textContent = words.length
    ? `${hits.length} found${more}`
    : "";
});

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target === field) found.querySelector("a")?.click();
  if (event.key !== "/" || event.target === field) return;
  event.preventDefault();
  field.select();
});
