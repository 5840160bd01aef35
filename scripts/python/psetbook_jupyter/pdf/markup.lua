-- Reads a JSON list of { text, format, formulas } and writes a list of { typst, images } or
-- { error }. Each is parsed alone, as Jupyter parses a cell, so one cannot swallow the next.

local MARKDOWN = "gfm-gfm_auto_identifiers-tex_math_dollars-tex_math_gfm-yaml_metadata_block-emoji-footnotes-alerts"
local PLACEHOLDER = "psetbookmaths(%d+)x"
-- A table whose longest words add up to more characters than this is set in several pieces.
local TABLE_WIDTH = 105
-- A longer word may be broken anywhere.
local LONG_WORD = 40
local TEXT_STYLES = pandoc.List({ "upright(", "bold(", "italic(", "mono(", "sans(" })

local function typst(source)
  return pandoc.RawInline("typst", source)
end

local function write(blocks)
  return pandoc.write(pandoc.Pandoc(blocks), "typst-smart", { wrap_text = "none" })
end

local function parse(text, format)
  if format == "markdown" then
    local document, has_html = pandoc.read(text .. "\n\n", MARKDOWN), false
    local function note() has_html = true end
    document:walk({ RawInline = note, RawBlock = note })
    if not has_html then return document end
    -- Tags mean something only in pairs, so the cell goes through HTML as it does in a browser.
    text = pandoc.write(document, "html", { wrap_text = "none", highlight_method = "none" })
  end
  local lost = text:match("<(svg)[%s>]") or text:match("<(iframe)[%s>]") or text:match("<(canvas)[%s>]") or text:match("<(video)[%s>]")
  if lost then error("a PDF cannot show <" .. lost .. ">. Save it as an image.", 0) end
  return pandoc.read("<body>" .. text .. "</body>", "html-auto_identifiers")
end

-- pandoc writes \Big\| as the word "parallel", an operator's name as unspaced text, and spaces
-- around the comma of 1{,}000 and around the bars of \left( |x| \right).
local function mend(source)
  return (source
    :gsub("%s+$", "")
    :gsub("([^$]) \\|", "%1\\|")
    :gsub("\\| ([^$])", "\\|%1")
    :gsub('(%d) upright%(","%) %f[%d]', '%1upright(",")')
    :gsub("#scale%(x: (%d+)%%, y: %d+%%%)%[(\\?.[%a.]*)%]", " stretch(%2, size: #%1%%) ")
    :gsub('(%a*:? ?%(?)"(.-[^\\])"', function(call, name)
      if call == "delim: " or TEXT_STYLES:includes(call) then return nil end
      return ('%s op("%s", limits: #%s)'):format(call, name, name:match("^arg") ~= nil)
    end))
end

local function maths(formula)
  local tex = formula.tex
  if tex:match("^%s*$") then return {} end
  if formula.macros ~= "" then
    local expanded = pandoc.read(formula.macros .. "\\[" .. tex .. "\\]", "latex")
    expanded:walk({ Math = function(element) tex = element.text end })
  end
  local element = pandoc.Math(formula.display and "DisplayMath" or "InlineMath", tex)
  local messages, source = pandoc.log.silence(function() return write({ pandoc.Plain(element) }) end)
  -- pandoc only warns of maths that it cannot read, and writes it as text.
  if #messages > 0 then
    local cause = pandoc.json.encode(messages[1]):match("unexpected control sequence \\(\\%a+)")
    cause = cause and cause .. " is unknown" or "it is not valid TeX"
    error("cannot typeset " .. formula.source .. " (" .. cause .. ").", 0)
  end
  -- To Typst, a space inside the dollars means a displayed formula.
  source = formula.display and mend(source) or mend(source):gsub("^%$%s+", "$")
  return { typst(source) }
end

local function with_maths(document, formulas)
  local function as_typed(text)
    return (text:gsub(PLACEHOLDER, function(n) return formulas[tonumber(n)].source end))
  end
  local function in_field(field)
    return function(element)
      element[field] = as_typed(element[field])
      return element
    end
  end
  return document:walk({
    Code = in_field("text"),
    CodeBlock = in_field("text"),
    Link = in_field("target"),
    Image = in_field("src"),
    Str = function(word)
      local inlines, at = pandoc.Inlines({}), 1
      for start, n, next in word.text:gmatch("()" .. PLACEHOLDER .. "()") do
        if start > at then inlines:insert(pandoc.Str(word.text:sub(at, start - 1))) end
        inlines:extend(maths(formulas[tonumber(n)]))
        at = next
      end
      if at <= #word.text then inlines:insert(pandoc.Str(word.text:sub(at))) end
      return inlines
    end,
  })
end

local function longest_word(cell)
  local longest = 0
  for word in pandoc.utils.stringify(cell or {}):gsub(PLACEHOLDER, "maths"):gmatch("%S+") do
    longest = math.max(longest, pandoc.text.len(word))
  end
  return math.min(longest, LONG_WORD)
end

-- Cuts a wide table into pieces that fit the page. Each repeats the first column.
local function split_table(element)
  local whole = pandoc.utils.to_simple_table(element)
  local groups, used, first_width = { { 1 } }, 0, nil
  for j = 1, #whole.aligns do
    local width = longest_word(whole.headers[j])
    for _, row in ipairs(whole.rows) do width = math.max(width, longest_word(row[j])) end
    width = width + 3
    first_width = first_width or width
    if used + width > TABLE_WIDTH then groups[#groups + 1], used = { 1 }, first_width end
    if j > 1 then table.insert(groups[#groups], j) end
    used = used + width
  end
  if #groups == 1 then return nil end
  return pandoc.List(groups):map(function(group)
    local function pick(list) return pandoc.List(group):map(function(j) return list[j] end) end
    local piece = pandoc.SimpleTable(whole.caption, pick(whole.aligns), pick(whole.widths), pick(whole.headers), whole.rows:map(pick))
    return pandoc.utils.from_simple_table(piece)
  end)
end

-- A bold line directly above a table is its title, and stays on its page.
local function keep_titles(blocks)
  for k = 1, #blocks - 1 do
    local line = blocks[k]
    if line.t == "Para" and #line.content == 1 and line.content[1].t == "Strong" and blocks[k + 1].t == "Table" then
      blocks[k] = pandoc.Plain({ typst("#table-title["), line.content[1], typst("]") })
    end
  end
  return blocks
end

local function convert(request)
  local images = pandoc.List()
  local document = parse(request.text, request.format):walk({ Table = split_table, Blocks = keep_titles })
  document = with_maths(document, request.formulas):walk({
    Image = function(image)
      images:insert(image.src)
      local width = (image.attributes.width or ""):match("^[%d.]+%%?") or ""
      return typst("#picture(\0" .. #images .. '\0, "' .. width .. '");')
    end,
    -- A link within the notebook has no target in the PDF.
    Link = function(link) return (link.target == "" or link.target:match("^#")) and link.content or nil end,
    Str = function(word)
      if pandoc.text.len(word.text) <= LONG_WORD then return nil end
      return typst('#unbroken("' .. word.text:gsub('["\\]', "\\%0") .. '");')
    end,
    Span = function(span) return span.content end,
    Div = function(div) return div.content end,
  })
  local blocks = pandoc.Blocks({})
  for _, block in ipairs(document.blocks) do
    if block.t == "Header" then
      block.identifier = ""
      local opening = ({ "#new-page()", "#end-of-section()" })[block.level]
      if opening then blocks:insert(pandoc.RawBlock("typst", opening)) end
    end
    blocks:insert(block)
  end
  return { typst = write(blocks), images = images }
end

local replies = pandoc.List()
for _, request in ipairs(pandoc.json.decode(io.read("a"))) do
  local ok, reply = pcall(convert, request)
  replies:insert(ok and reply or { error = tostring(reply):gsub("\nstack traceback.*", ""):gsub("^PandocLuaError ", "") .. "" })
end
io.write(pandoc.json.encode(replies))
