// Measures or sets blocks of text. All of a user's text arrives as data, and is never markup.
#let job = json(bytes(sys.inputs.job))

// Each line is exactly one em high, so that a block's height counts its lines.
#set text(
  lang: job.language,
  region: job.region,
  dir: if job.right_to_left { rtl } else { ltr },
  top-edge: 0.8em,
  bottom-edge: -0.2em,
  overhang: false,
  ligatures: false,
)

#let family(fonts) = fonts.map(font => if font.covers == none { font.name } else { font })

#let piece(it) = {
  // The link's rectangle tells where the source's glyphs are to be drawn again.
  let body = if it.text == none { box(width: it.width * 1em, height: 0.5em) } else { it.text }
  if it.underlined { body = underline(body) }
  if it.struck { body = strike(body) }
  if it.target != none { body = link(it.target, body) }
  text(
    font: family(if it.serif { job.serif } else { job.sans }),
    weight: if it.bold { "bold" } else { "regular" },
    style: if it.italic { "italic" } else { "normal" },
    fill: rgb(..it.colour),
    body,
  )
}

#let paragraph(it, leading) = block(width: it.width * 1pt, {
  set text(size: it.size * 1pt, hyphenate: it.hyphenate)
  set align((left: start, justify: start, center: center, right: end).at(it.alignment))
  let body = {
    if it.indent > 0 { h(it.indent * 1pt) }
    it.pieces.map(piece).join()
    if it.has_leader { box(width: 1fr, repeat(gap: 0.3em, text(font: family(job.serif), "."))) }
  }
  par(
    justify: it.alignment == "justify",
    leading: leading * 1pt,
    hanging-indent: calc.max(0, -it.indent) * 1pt,
    linebreaks: "simple",
    body,
  )
})

#let extent(it) = (
  lines: int(calc.round(measure(paragraph(it, 0)).height.pt() / it.size)),
  widest_word: measure(text(size: it.size * 1pt, piece(it.longest_word))).width.pt(),
)

#context [#metadata(job.to_measure.map(extent)) <extents>]

#for sheet in job.sheets {
  page(width: sheet.width * 1pt, height: sheet.height * 1pt, margin: 0pt, fill: none, {
    for it in sheet.blocks {
      place(top + left, dx: it.left * 1pt, dy: it.top * 1pt, paragraph(it.block, it.leading))
    }
  })
}
