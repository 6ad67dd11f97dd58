// Shared by the PDF and by the pictures in Word. A report arrives as JSON, and its strings are
// only ever placed as text: nothing evaluates them or takes them for a path.

#let given = json(bytes(sys.inputs.given))
#let (ink, grey, blue, red) = ("#1c2430", "#566173", "#1f4e8c", "#b3261e").map(rgb)
#let anchor(number) = label("figure-" + str(number))
// When a report is set in parts, the figure may be in another. binding.py then mends the link.
#let to-figure(number) = if given.is_whole { anchor(number) } else { "figure:" + str(number) }

#set text(
  font: ("Liberation Sans", "Arial", "Helvetica", "Noto Sans CJK JP", "DejaVu Sans"),
  fill: ink,
  lang: given.language,
  hyphenate: false,
  // The diagram was measured without it.
  cjk-latin-spacing: none,
)

#let drawing(it, linked: true) = box(width: it.width * 1pt, height: it.height * 1pt, {
  place(image(bytes(it.shapes), format: "svg", width: 100%, height: 100%, alt: it.description))
  set text(top-edge: "baseline", bottom-edge: "baseline")
  for each in it.labels {
    let weight = if each.bold { "bold" } else { "regular" }
    let fill = if each.figure == none { rgb(each.colour) } else { blue }
    let words = text(size: each.size * 1pt, weight: weight, fill: fill, each.text)
    if each.figure != none and linked {
      words = link(to-figure(each.figure), box(outset: (top: 8pt, bottom: 2pt), words))
    }
    let (dx, side) = if each.centred { (-500, center) } else { (0, left) }
    place(dx: (each.x + dx) * 1pt, dy: each.y * 1pt, box(width: 1000pt, align(side, words)))
  }
})
