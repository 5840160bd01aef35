// How the PDF looks. The page's size and that of the type are in typst.ts too.

#let accent = rgb("#0b4f94")
#let faint = luma(105)
#let mono = ("DejaVu Sans Mono", "DejaVu Sans", "New Computer Modern Math")
// MathJax's font is a dark Computer Modern. Only the Math family has so dark a weight, and it has no italics.
#let book = ("New Computer Modern Math", "New Computer Modern", "DejaVu Sans")
#let all-styles = ("New Computer Modern", "New Computer Modern Math", "DejaVu Sans")
#let alignments = (left: left, center: center, right: right)
// Colours and formulas' pictures take most of the time and move nothing, so the run that only finds
// the pages leaves them out.
#let is-draft = "draft" in sys.inputs

// Text

// Words too long for any line, as small pieces between which a line may break.
#let unbroken(words) = (
  words.split(" ").map(word => word.clusters().chunks(4).map(piece => box(piece.join())).join()).join(" ")
)

#let typed(body) = text(font: mono, size: 0.85em, body)

#let symbol-of(mark) = text(font: "DejaVu Sans", mark)

#let paragraph(body, side: none, size: none) = {
  set text(size: size) if size != none
  set align(alignments.at(side)) if side != none
  set par(justify: false) if side != none
  par(body)
}

#let lead-in(body) = block(width: 100%, sticky: true, body)

// Sticky, since a heading often has a rule below it.
#let rule() = block(sticky: true, line(length: 100%, stroke: 0.4pt + faint))

#let quotation(body) = block(
  width: 100%,
  stroke: (left: 1.5pt + accent.lighten(55%)),
  inset: (left: 8pt, y: 2pt),
  sticky: true,
  body,
)

#let framed(body, indent, sides, fill: none) = pad(left: indent, block(
  width: 100%,
  fill: if fill != none { rgb(fill) },
  stroke: sides.map(side => (side, 0.5pt)).to-dict(),
  inset: if fill != none or sides != () { 6pt } else { 0pt },
  body,
))

// Stays on one page, unless it is taller than `limit`.
#let whole(body, limit: 8.8in) = layout(room => {
  block(width: 100%, breakable: measure(body, width: room.width).height > limit, body)
})

#let items(entries, size, loose: false) = {
  set text(size: size)
  let gap = if loose { 0.95em } else { 0.6em }
  set par(spacing: gap)
  let marker(entry) = {
    if entry.marker not in ("1", "a", "A", "i", "I") { return entry.marker }
    if entry.number < 1 [#entry.number.] else { numbering(entry.marker + ".", entry.number) }
  }
  block(width: 100%, for entry in entries {
    let mark = box(width: 1.4em, align(right, box(marker(entry))))
    block(spacing: gap, list(marker: mark, body-indent: 0.5em + entry.indent, entry.body))
  })
}

// Maths. `art` is a picture with its sizes in em, the `frame` of its SVG, and its `lines` of text.

// Puts a formula's ink, and the text that a search finds, with its baseline `drop` below the top.
#let ink(art, drop) = if not is-draft {
  let (x, y, width, height) = art.frame.map(length => length * 1em)
  place(top + left, dx: x, dy: drop + y, box(width: width, height: height, {
    image(art.file, width: width, height: height, fit: "stretch")
  }))
  set text(font: mono, fill: black.transparentize(100%), top-edge: "baseline", weight: "regular", style: "normal")
  for (words, below) in art.lines.filter(line => line.first() != "" and art.width > 0) {
    let letters = words.clusters().len()
    let line = box(width: letters * 2em, align(left, words))
    place(top + left, dy: drop + below * 1em, scale(x: 100% * art.width / (0.61 * letters), origin: left, line))
  }
}

// A formula may reach a little into the space between two lines before it pushes them apart.
#let formula(art) = {
  let (above, below) = (calc.max(art.height - 0.2, 0) * 1em, calc.max(art.depth - 0.3, 0) * 1em)
  box(width: art.width * 1em, height: above + below, baseline: below, ink(art, above))
}

// `aside` is the room that the equation numbers need.
#let display(slices, aside) = block(width: 100%, spacing: 0.85em, layout(room => {
  for (k, (art, numbers)) in slices.enumerate() {
    let spare = room.width - (art.width * 1em).to-absolute()
    let start = calc.min(spare / 2, spare - (aside * 1em).to-absolute())
    let height = (art.height + art.depth) * 1em
    let sticky = slices.len() > 1 and k in (0, slices.len() - 2)
    block(width: 100%, height: height, spacing: 0pt, breakable: false, sticky: sticky, {
      place(top + left, dx: start, box(width: art.width * 1em, height: height, ink(art, art.height * 1em)))
      for (top: drop, art: number) in numbers {
        place(top + right, dy: drop * 1em, box(width: number.width * 1em, ink(number, number.height * 1em)))
      }
    })
  }
}))

// Code

// `runs` has the numbers of lines that stay on one page together.
#let code(source, runs, language: none) = {
  show raw.where(block: true): it => {
    let start = 0
    for length in runs {
      let lines = it.lines.slice(start, calc.min(start + length, it.lines.len()))
      start += length
      let is-huge = lines.map(line => line.text.len()).sum(default: 0) > 2400
      block(spacing: par.leading, breakable: is-huge, lines.map(line => box() + line).join(linebreak()))
    }
  }
  set text(top-edge: 0.76em)
  let coloured = raw(source, lang: if not is-draft { language }, block: true)
  block(width: 100%, fill: luma(246), inset: (x: 6pt, y: 5pt), radius: 2pt, align(left, coloured))
}

#let printed(source) = block(width: 100%, inset: (x: 6pt), raw(source, block: true))

#let remark(line) = block(inset: (x: 6pt), above: 0.65em, text(size: 9pt, fill: faint, line))

// Pictures and tables

// An image, made smaller if need be to fit the page. `pixel` is the size of one of its own.
#let fitted(art, pixel, width: none, height: none, widest: 100in) = layout(room => {
  let own = measure(art)
  let shape = own.width / own.height
  let wanted = if width != none { width } else if height != none { height * shape } else { own.width * pixel / 0.75 }
  set image(width: calc.min(wanted, widest, room.width, 8.2in * shape))
  art
})

#let picture(art, ..sizes) = box(fitted(art, 0.75, ..sizes))

#let centred(body) = box(width: 100%, align(center, body))

#let caption(body) = block(width: 100%, above: 0.7em, body)

#let drawing(art, pixel, below, width: none) = block(width: 100%, spacing: 1.1em, breakable: false, {
  align(center, fitted(art, pixel, width: width))
  below
})

#let table-title(body) = block(width: 100%, sticky: true, above: 1.4em, below: 0.65em, align(center, body))

#let cell(body, fill: none, ..place) = table.cell(fill: if fill != none { rgb(fill) }, ..place, body)

#let grid-of(columns, margin, head, body) = block(width: 100%, below: 1.3em, {
  set par(justify: false)
  whole(limit: 3.2in, align(center, table(
    columns: columns,
    align: left + horizon,
    inset: (x: margin, y: 4pt),
    stroke: (_, y) => (top: if y == 0 { 0.7pt } else { 0.2pt + luma(215) }, bottom: 0.7pt),
    ..if head != () { (table.header(..head), table.hline(stroke: 0.4pt)) },
    ..body,
  )))
})

// Questions, parts and their pages

// `title` is the plain text of a question's or a part's heading.
#let titled(level, title, body, side) = {
  show heading: set align(alignments.at(side)) if side != none
  heading(level: level, outlined: level <= 2, bookmarked: true, body)
  if title != none [#metadata((level: level, title: title))<section>]
}

#let anchor(key) = [#metadata(none)#label(key)]

#let new-page() = pagebreak(weak: true)

// Takes no room, so that it stays on the page where the text before it ends.
#let end-of-section() = {
  v(0.1pt, weak: true)
  block(height: 0pt, above: 0pt, below: 0pt, [#metadata(none)<end-of-section>])
}

#let page-link(target) = link(target, str(target.page()))

// The page of a part: that of its heading, if it has one before its end.
#let part-start(key) = query(selector(heading).or(<end-of-section>).after(label(key))).first().location()

// Hangs in the space below its part, so that it never has a page to itself.
#let quiet-line(passed, key) = block(width: 100%, height: 0pt, above: 0pt, below: 2.5em, place(dy: 0.75em, {
  set text(size: 9pt, fill: faint)
  passed
  if passed != none and key != none { h(1.2em) }
  if key != none { context [Code: page #page-link(locate(label(key)))] }
}))

#let appendix(title, index) = {
  new-page()
  titled(1, title, title, none)
  set text(size: 9pt)
  set par(justify: false)
  let line(entry) = context [#entry.name #box(width: 1fr, repeat(gap: 0.2em)[.]) #page-link(locate(label(entry.key)))]
  let half = calc.ceil(index.len() / 2)
  let column(entries) = entries.map(line).join(linebreak())
  grid(columns: (1fr, 1fr), gutter: 2em, column(index.slice(0, half)), column(index.slice(half)))
}

// The appendix is for looking things up, so its code is set closer than that of the answers.
#let compact-code(body) = {
  show raw: set text(size: 7pt)
  show raw: set par(leading: 0.36em)
  set par(spacing: 0.5em)
  body
}

#let introduction(words) = block(above: 2em, sticky: true, emph(words))

#let entry(name, key, part) = block(width: 100%, sticky: true, above: 1.4em, below: 0.7em, grid(
  columns: (1fr, auto),
  gutter: 1em,
  align: bottom,
  heading(level: 3, outlined: false, bookmarked: true, name) + anchor(key),
  if part != none { text(size: 9pt, fill: faint, context [Answer: page #page-link(part-start(part))]) },
))

// What pages.txt is made from.
#let list-sections() = context {
  let sections = query(<section>).map(mark => (
    ..mark.value,
    first: query(selector(heading).before(mark.location())).last().location().page(),
    last: query(selector(<end-of-section>).after(mark.location())).first().location().page(),
  ))
  [#metadata(sections)<sections>]
}

// Names the question that is under way at the top of the page.
#let running-head(details) = context {
  let has-begun(it) = {
    let (page, y) = it.location().position()
    page < here().page() or (page == here().page() and y < 2in)
  }
  let questions = query(heading.where(level: 1)).filter(has-begun)
  let marks = if questions != () { query(selector(<section>).after(questions.last().location())) } else { () }
  set text(size: 8.5pt, fill: faint)
  set par(justify: false)
  let names = (details.title, details.author).filter(name => name != "").join(" · ")
  grid(columns: (auto, 1fr), gutter: 2em, align: (left + bottom, right + bottom), names, if marks != () {
    marks.first().value.title
  })
}

#let title-page(details, sources) = page(header: none, footer: none, {
  set par(justify: false)
  align(center, {
    if details.course != "" { block(text(size: 13pt, fill: faint, details.course)) }
    block(text(size: 22pt, weight: "bold", font: all-styles, details.title))
    let author = if details.author == "" [Name: #box(width: 6cm, stroke: (bottom: 0.5pt))] else { details.author }
    block(above: 1.6em, text(size: 12pt, author))
    if details.collaborators != "" { block[Collaborators: #details.collaborators] }
    if details.date != "" { block(details.date) }
    if details.note != "" { block(width: 95%, text(size: 9.5pt, emph(details.note))) }
  })
  let rubric(words) = block(above: 1.6em, sticky: true, text(size: 12pt, weight: "bold", font: all-styles, fill: accent, words))
  set text(size: 9pt)
  if sources.len() > 0 {
    rubric[Data]
    let origin(source) = if source.origin == "course" [supplied data] else [built-in data, not the course's]
    list(..sources.map(source => [*#source.name: #origin(source).* #source.description]))
  }
  rubric[Contents]
  set par(leading: 0.42em)
  show outline.entry.where(level: 1): set text(weight: "bold", font: all-styles)
  show outline.entry.where(level: 1): set block(above: 0.8em)
  show footnote: none
  outline(title: none, depth: 2, indent: 1.2em)
  counter(footnote).update(0)
})

#let writeup(details, sources, body) = {
  set document(title: details.title, author: if details.author == "" { () } else { details.author })
  set page(
    paper: "us-letter",
    margin: (x: 0.95in, top: 0.85in, bottom: 0.8in),
    header: running-head(details),
    numbering: "1",
  )
  set text(font: book, size: 10.5pt)
  show selector(emph).or(strong): set text(font: all-styles)
  // This font would join the hyphens of --flag into a dash.
  set text(weight: 450, ligatures: false)
  // The lines are long enough to be justified without hyphens, so a search finds every word.
  set text(hyphenate: false)
  set par(leading: 0.54em, spacing: 0.9em, justify: true)
  set footnote.entry(clearance: 2em)
  set smartquote(enabled: false)
  show regex("\[Fill in[^\]]*\]"): highlight.with(fill: rgb("#ffe9a8"))
  show heading: set text(font: all-styles, fill: accent, size: 10.5pt)
  show heading: set par(justify: false)
  show heading.where(level: 1): set text(size: 16pt)
  show heading.where(level: 1): set block(above: 1.8em)
  show heading.where(level: 2): set text(size: 12pt)
  show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)

  // A hundred characters fit on a line of code, and longer lines wrap.
  show raw: set text(font: mono, size: 7.6pt)
  show raw: set par(leading: 0.5em, justify: false)
  show raw.line: it => if not it.text.contains(regex("\S{60}")) { it } else {
    it.text.split(" ").map(word => if word.len() < 60 { word } else { unbroken(word) }).join(" ")
  }

  {
    // A heading's footnote belongs on that heading's page, not below the contents.
    set footnote.entry(separator: none)
    show footnote.entry: none
    title-page(details, sources)
  }
  body
}
