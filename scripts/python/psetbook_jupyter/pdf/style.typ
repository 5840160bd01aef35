// How the PDF looks. The document imports only what it calls, by the list in document.py: any
// other name here, such as `accent`, would replace the one that Typst's maths uses.

#let accent = rgb("#0b4f94")
#let faint = luma(105)
#let mono = ("DejaVu Sans Mono", "DejaVu Sans")
// Colouring code takes most of the time and moves nothing, so the run that finds the pages skips it.
#let language = if "colourless" in sys.inputs { none } else { "ts" }

// A word too long for any line, as small pieces between which a line may break.
#let unbroken(word) = word.clusters().chunks(4).map(piece => box(piece.join())).join()

#let code(source) = block(
  width: 100%,
  fill: luma(246),
  inset: (x: 6pt, y: 5pt),
  radius: 2pt,
  breakable: source.split("\n").len() > 16 or source.len() > 1600,
  raw(source, lang: language, block: true),
)

#let printed(source) = block(width: 100%, inset: (x: 6pt), raw(source, block: true))

#let remark(line) = block(inset: (x: 6pt), above: 0.65em, text(size: 9pt, fill: faint, line))

#let listing(name, source) = {
  heading(level: 3, outlined: false, bookmarked: true, raw(name))
  show raw.where(block: true): set text(size: 7pt)
  raw(source, lang: language, block: true)
}

// Shrinks an image, if need be, to fit the page. `width` is "", in pixels or a percentage.
#let fitted(file, width, pixel) = layout(room => {
  let own = measure(image(file))
  let wanted = if width == "" { own.width * (pixel / 0.75pt) } else if width.ends-with("%") {
    room.width * float(width.slice(0, -1)) / 100
  } else { float(width) * pixel }
  image(file, width: calc.min(wanted, room.width, 8.2in * (own.width / own.height)))
})

#let picture(file, width) = box(fitted(file, width, 0.75pt))

#let drawing(file, width) = block(width: 100%, align(center, fitted(file, width, 0.68pt)))

#let table-title(body) = block(width: 100%, sticky: true, below: 0.6em, align(center, text(size: 9.5pt, body)))

#let horizontalrule = line(length: 100%, stroke: 0.4pt + faint)

// Takes no room, so that it stays on the page where the text before it ends.
#let end-of-section() = block(height: 0pt, above: 0pt, below: 0pt, [#metadata(none)<end-of-section>])

#let new-page() = end-of-section() + pagebreak(weak: true)

#let plain-text(body) = {
  if type(body) == str { return body }
  if type(body) != content { return "" }
  if body.has("text") { return plain-text(body.text) }
  if body.func() == smartquote { return if body.at("double", default: true) { "\"" } else { "'" } }
  if body == [ ] { return " " }
  let parts = body.at("children", default: ("body", "child", "base", "b", "t").map(key => body.at(key, default: none)))
  parts.map(plain-text).sum(default: "")
}

// What pages.txt is made from.
#let list-sections() = context {
  let sections = query(heading.where(outlined: true))
    .filter(it => it.level <= 2)
    .map(it => (
      level: it.level,
      title: plain-text(it.body),
      first: it.location().page(),
      last: query(selector(<end-of-section>).after(it.location())).first().location().page(),
    ))
  [#metadata(sections)<sections>]
}

#let title-page(details, sources) = page(header: none, footer: none, {
  align(center, {
    if details.course != "" { block(text(size: 13pt, fill: faint, details.course)) }
    block(text(size: 22pt, weight: "bold", details.title))
    let author = if details.author == "" [Name: #box(width: 6cm, stroke: (bottom: 0.5pt))] else { details.author }
    block(above: 1.6em, text(size: 12pt, author))
    if details.collaborators != "" { block[Collaborators: #details.collaborators] }
    if details.date != "" { block(details.date) }
    if details.note != "" { block(width: 85%, text(size: 9.5pt, style: "italic", details.note)) }
  })
  let rubric(words) = block(above: 1.6em, sticky: true, text(size: 12pt, weight: "bold", fill: accent, words))
  set text(size: 9pt)
  if sources.len() > 0 {
    rubric[Data]
    let origin(source) = if source.origin == "course" [the course's data] else [built-in data, not the course's]
    list(..sources.map(source => [*#source.name: #origin(source).* #source.description]))
  }
  rubric[Contents]
  set par(leading: 0.42em)
  show outline.entry.where(level: 1): set text(weight: "bold")
  show outline.entry.where(level: 1): set block(above: 0.8em)
  outline(title: none, depth: 2, indent: 1.2em)
})

#let writeup(details, sources, body) = {
  set document(title: details.title, author: if details.author == "" { () } else { details.author })
  set page(
    paper: "us-letter",
    margin: (x: 0.95in, top: 0.9in, bottom: 0.85in),
    header: text(size: 8.5pt, fill: faint, [#details.title #h(1fr) #details.author]),
    numbering: "1",
  )
  set text(font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans"), size: 10.5pt)
  set par(spacing: 0.95em)
  set smartquote(enabled: false)
  show regex("\[Fill in[^\]]*\]"): highlight.with(fill: rgb("#ffe9a8"))
  show quote.where(block: true): set block(above: 0.95em, below: 0.95em)
  show quote.where(block: true): it => block(
    width: 100%,
    stroke: (left: 1.5pt + accent.lighten(55%)),
    inset: (left: 8pt, y: 2pt),
    sticky: true,
    above: 0.95em,
    below: 1.1em,
    text(fill: luma(45), it.body),
  )
  show link: set text(fill: accent)
  show heading: set text(fill: accent)
  show heading.where(level: 1): set text(size: 16pt)
  show heading.where(level: 2): set text(size: 12pt)
  show heading.where(level: 2): set block(above: 1.7em, below: 0.8em)

  // A hundred characters fit on a line of code, and longer lines wrap.
  show raw: set text(font: mono, ligatures: false)
  show raw.where(block: true): set text(size: 7.6pt)
  show raw.where(block: true): set par(leading: 0.5em)
  show raw.line: it => if not it.text.contains(regex("\S{60}")) { it } else {
    it.text.split(" ").map(word => if word.len() < 60 { word } else { unbroken(word) }).join(" ")
  }

  // TeX's \| arrives as the relation "parallel", which would be spaced and take stacked scripts.
  show sym.parallel: math.class.with("normal")
  show math.equation.where(block: true): set block(breakable: true)
  show math.equation.where(block: true): it => layout(room => {
    let width = measure(it).width
    if width <= room.width { align(center, it) } else {
      scale(room.width / width * 100%, reflow: true, box(width: width, it))
    }
  })

  set table(
    inset: (x: 5pt, y: 3pt),
    stroke: (_, y) => (top: if y == 0 { 0.7pt } else { 0.2pt + luma(200) }, bottom: 0.7pt),
  )
  set table.hline(stroke: 0.4pt)
  show table: set text(size: 9pt)
  show table.cell.where(y: 0): set text(weight: "bold")
  // A table stays whole unless it is taller than a third of the page.
  show figure.where(kind: table): it => layout(room => {
    let is-tall = measure(it.body, width: room.width).height > 3.2in
    block(width: 100%, breakable: is-tall, [#it.body #it.caption])
  })
  show figure: set block(breakable: true)

  title-page(details, sources)
  body
}
