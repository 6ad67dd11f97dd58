#set document(title: given.title)
#set text(size: 9.5pt)
#set par(leading: 0.55em, spacing: 0.9em)
#set page(
  paper: "a4",
  flipped: true,
  margin: (x: 16mm, top: 14mm, bottom: 16mm),
  footer: context if counter(page).get().first() > 1 {
    set text(size: 8pt, fill: grey)
    let number = if given.is_whole { counter(page).display("1 / 1", both: true) } else { counter(page).display() }
    given.footer + h(1fr) + number
  },
)
#counter(page).update(given.first_page)
#show heading: set text(fill: blue)
#show heading.where(level: 1): set text(size: 15pt)
#show heading.where(level: 1): set block(above: 22pt, below: 10pt)
#show heading.where(level: 2): set text(size: 11pt)
#show heading.where(level: 2): set block(above: 16pt, below: 8pt)

// A digest or an address may break anywhere, and is copied without anything added.
#let unbroken = regex("[!-~\\p{Latin}\\p{Greek}\\p{Cyrillic}]{18,}")
#let piece = regex("[A-Z]?[^-/_.A-Z]{1,11}[-/_.]?|.")
#show unbroken: it => it.text.matches(piece).map(each => box(each.text)).join()

#let styles = (
  strong: (weight: "bold"),
  muted: (fill: grey),
  code: (font: "DejaVu Sans Mono", size: 0.85em),
  alert: (fill: red, weight: "bold"),
)
#let badge(span) = {
  let tone = given.tones.at(span.style)
  let (fill, edge) = (rgb(tone.fill), 0.6pt + rgb(tone.edge))
  let words = text(fill: rgb(tone.ink), weight: "bold", span.text)
  box(fill: fill, stroke: edge, radius: 1em, inset: (x: 0.55em), outset: (y: 0.28em), words)
}
#let spans(line) = for span in line {
  if span.figure != none {
    link(to-figure(span.figure), text(fill: blue, span.text))
  } else if span.style == "plain" {
    span.text
  } else if span.style in given.tones {
    badge(span)
  } else {
    text(..styles.at(span.style), span.text)
  }
}
#let lines(cell) = [#cell.map(spans).join(parbreak())]

// A row stays on one page if it surely fits on one.
#let is-short(cell, share) = {
  cell.map(line => 1 + line.map(span => span.text.len()).sum(default: 0) / share).sum(default: 0) < 24
}

#let tabled(it) = {
  set text(size: 8.5pt)
  set par(spacing: 0.75em)
  let shares = it.columns.values()
  table(
    columns: shares.map(share => share * 1fr),
    inset: 5pt,
    stroke: (x: none, y: 0.4pt + luma(200)),
    fill: (_, row) => if row == 0 { rgb("#e8edf5") },
    table.header(..it.columns.keys().map(strong)),
    ..for row in it.rows {
      let short = row.zip(shares).all(((cell, share)) => is-short(cell, share))
      row.map(cell => table.cell(breakable: not short, lines(cell)))
    },
  )
}

#let figured(it) = block(breakable: false, width: 100%, above: 14pt, {
  [#heading(level: 2, outlined: given.lists_figures, bookmarked: true, "Figure " + str(it.number) + ". " + it.title) #anchor(it.number)]
  block(below: 2pt, text(size: 8.5pt, fill: grey, spans(it.references)))
  align(center, drawing(it))
})

#let title-page = {
  if given.logo != none {
    place(top + right, image(bytes(given.logo), format: "png", width: 48mm, height: 16mm, fit: "contain", alt: "Logo"))
  }
  v(1fr)
  text(size: 13pt, fill: grey)[Assurance case report]
  let size = if given.title.len() > 120 { 13pt } else if given.title.len() > 45 { 18pt } else { 26pt }
  block(above: 12pt, below: 12pt, width: 80%, text(size: size, weight: "bold", given.title))
  line(length: 100%, stroke: 1pt + blue)
  grid(
    columns: (36mm, 1fr),
    inset: (y: 4pt),
    ..for row in given.lead.rows { row.map(cell => text(size: 12pt, lines(cell))) },
  )
  pad(left: 36mm, text(size: 9.5pt, lines(given.lead.notes)))
  line(length: 100%, stroke: 0.4pt + luma(170))
  set par(spacing: 0.6em)
  grid(
    columns: (36mm, 1fr),
    inset: (y: 3pt),
    ..for (name, cell) in given.facts { (text(fill: grey, name), lines(cell)) },
  )
  v(2fr)
  pagebreak()
}

#let contents = {
  heading(outlined: false)[Contents]
  show outline.entry.where(level: 1): set block(above: 10pt)
  show outline.entry.where(level: 1): strong
  if given.is_whole { outline(title: none, indent: 14pt) }
  for it in given.contents {
    let dots = box(width: 1fr, repeat([.], gap: 0.15em))
    let entry = link("page:" + str(it.page), [#it.title #dots #box(width: 2.4em, align(right, str(it.page)))])
    if it.level == 1 { block(above: 10pt, below: 0.55em, strong(entry)) } else { block(spacing: 0.55em, inset: (left: 14pt), entry) }
  }
  if not given.is_whole [The report has #given.pages pages. Its bookmarks lead to each figure.]
  heading(level: 2, outlined: false)[How to read the figures]
  given.key
}

#if given.has_front { title-page + contents }
#for section in given.sections {
  if section.title != none {
    if section.new_page { pagebreak(weak: true) }
    heading(str(section.number) + " " + section.title)
  }
  for it in section.blocks {
    if it.type == "prose" { block(sticky: it.introduces, lines(it.lines)) }
    if it.type == "subheading" { heading(level: 2, it.text) }
    if it.type == "table" { tabled(it) }
    if it.type == "figure" { figured(it) }
  }
}
