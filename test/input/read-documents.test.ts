// The article's other files were saved from article.md: HTML by pandoc, Word and PDF by LibreOffice, the tagged PDF
// by Chromium, and the email by Python.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sourceOf } from "../support/chunks.js";
import { readAll, zipOf } from "../support/files.js";

const ARTICLE = "test/fixtures/article";

async function read(name: string, content: string | Buffer) {
  return (await readAll(sourceOf(name, content))).records[0]!;
}

async function blocks(name: string, content: string | Buffer) {
  return (await read(name, content)).text.split("\n\n");
}

test.each(["article.html", "article.docx", "article.pdf", "tagged.pdf", "article.eml"])(
  "%s has the text of the Markdown that it was saved from",
  async (name) => {
    const { text } = (await readAll(`${ARTICLE}/article.md`)).records[0]!;
    expect(text).toMatch(
      /^Police arrest mayor\n\nBy Desk Reporter\n\nPolice arrested .* fight them\.\n\nWhat/,
    );
    expect(text).toContain("the site\n\nProject\n\nOutcome\n\nThe bridge opened\n\n");
    expect(await readAll(`${ARTICLE}/${name}`)).toMatchObject({
      records: [{ id: name, text, title: "Police arrest mayor" }],
      notes: [],
    });
  },
);

test.each([
  ["md", "2024-03-05"],
  ["html", "2024-03-05"],
  ["docx", "2024-03-05T09:00:00Z"],
  ["eml", "2024-03-05T23:30:00-0500"],
  ["pdf", expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/)],
])("the .%s has its author and date", async (ending, date) => {
  expect((await readAll(`${ARTICLE}/article.${ending}`)).records).toMatchObject([
    { author: "Desk Reporter", date },
  ]);
});

test("a piped PDF or page is known by its opening, and the format `text` reads markup as it stands", async () => {
  for (const name of ["article.pdf", "article.html"])
    expect((await blocks("standard input", readFileSync(`${ARTICLE}/${name}`)))[0]).toBe(
      "Police arrest mayor",
    );
  for (const name of ["article.html", "article.md", "article.eml"]) {
    const path = `${ARTICLE}/${name}`;
    expect((await readAll(path, { format: "text" })).records).toEqual([
      { id: name, text: readFileSync(path, "utf8") },
    ]);
  }
});

test.each([
  [
    "entities and inline tags",
    "<p>Tom &amp; Zo&euml; re&shy;<b>signed</b>\n  today&nbsp;.",
    ["Tom & Zoë resigned today ."],
  ],
  ["breaks", "A<br>B<br>\n<br>C<ul><li>D<li>E<ol><li>F</ol></ul>", ["A\nB", "C", "D", "E", "F"]],
  [
    "code",
    "<script>a('<p>')</script><style>p{}</style>Run <code>it</code><pre>x = 1</pre>now",
    ["Run it", "now"],
  ],
  [
    "preformatted prose",
    "<pre>Mr. Speaker, I rise\r\nto <b>oppose</b> it.\n\n  I yield.</pre><pre>// Add one.\nx = f(x) + 1;</pre>",
    ["Mr. Speaker, I rise\nto oppose it.", "I yield."],
  ],
  ["highlighted code", '<div class="highlight"><pre># Start the server.\nnpm start</pre></div>Go', ["Go"]],
  ["hidden text", '<p hidden>A<p style="display: none">B</p><p>C<button>Share</button><!-- D -->', ["C"]],
  [
    "struck text",
    '$<s>400</s><strike>450</strike><b style="TEXT-DECORATION: red line-through">500</b><i style="text-decoration-line:line-through">525</i><u style="text-decoration: none">550</u>',
    ["$550"],
  ],
  [
    "blocks made by a style",
    '<span style="display:block">Paid $500</span>200 sued<a style="color:red; display: table-cell">Mia</a>Tom',
    ["Paid $500", "200 sued", "Mia", "Tom"],
  ],
  [
    "a sentence beside an icon",
    '<li style="display:flex"><svg></svg>It did <em>not</em> buy <a style="display:inline-flex">it<i><svg></svg></i></a> today.',
    ["It did not buy it today."],
  ],
  [
    "flex and grid containers",
    '<div style="display:flex"><b>Mia</b> <b>Tom</b>$<!-- -->5</div><p style="display:grid"><b>A</b><b>B</b>',
    ["Mia", "Tom", "$5", "A", "B"],
  ],
  [
    "styles that part nothing",
    '<b style="display:block;float:left">T</b>he <a style="display:inline-flex"><img>mayor<i></i></a> <i style="display:block" hidden>x</i>left.',
    ["The mayor left."],
  ],
  [
    "numbers in elements that are named apart",
    '<span class="fine">$500</span><span class="staff"><b>200</b> sued</span><p><a href="/1">1</a><a href="/2">2</a><p><i style="display:inline-block">3</i><i>4</i>',
    ["$500", "200 sued", "1", "2", "3", "4"],
  ],
  [
    "a number that an editor has split",
    '<b>1</b><i>2</i><span class="c1">3</span><span class="c2">4</span><span class="digit">5</span><span class="digit">6</span>',
    ["123456"],
  ],
  ["preformatted sums", "<pre>Quill paid $30,000.</pre><pre>Total 1 2 3.</pre>", ["Quill paid $30,000."]],
  ["footnote marks", 'It fell.<sup><a href="#n1">[1]</a></sup> 5 m<sup>2</sup>', ["It fell. 5 m²"]],
  [
    "raised text",
    "£900<sup>2</sup>, $45<sup>b</sup> million, 10<sup>6</sup>, 21<sup>st</sup>, 3<sup>1</sup>/<sub>2</sub>",
    ["£900, $45 million, 10⁶, 21st, 3 1/2"],
  ],
  [
    "raised text that is no mark",
    "He left<sup>1 </sup>the firm's<sup>3</sup> $19.<sup>99</sup>, 2 m<sup>2</sup>/s, by <sup>14</sup>C, 1990<sup>s</sup>",
    ["He left the firm's $19.99, 2 m²/s, by 14C, 1990s"],
  ],
  [
    "a main part",
    '<h1><a href="/">Site</a></h1><div>Log in</div><h1>Headline</h1><main><nav>Top</nav><p>Text</main><div>Ad</div>',
    ["Headline", "Text"],
  ],
  [
    "furniture known by its tags",
    '<header><a href="/">Site</a></header><article><header><h1>Headline</h1><a href="/a">Mia</a></header>Text</article><aside>More</aside><footer>Terms</footer>',
    ["Headline", "Mia", "Text"],
  ],
  [
    "furniture known by its names",
    '<div id="nav">Home</div><ul><li><a>A</a><li><a>B</a><li><a>C</a></ul><div class="sidebar"><h1>Menu</h1>Text</div><h2 id="menu">Food</h2><div class="site-footer">Terms</div>',
    ["Menu", "Text", "Food"],
  ],
])("a page with %s", async (_, html, expected) => {
  expect(await blocks("a.html", html)).toEqual(expected);
});

test("a page's metadata may be in JSON-LD", async () => {
  const data = {
    "@graph": [{}, { headline: "Mayor quits", author: [{ name: "A" }, "B"], datePublished: "2024-03-05" }],
  };
  const html = `<title>Mayor quits | Site</title><script type="application/ld+json">${JSON.stringify(data)}</script>Hi`;
  expect(await read("a.htm", html)).toEqual({
    id: "a.htm",
    title: "Mayor quits",
    author: "A; B",
    date: "2024-03-05",
    text: "Hi",
  });
});

test.each([
  ['<meta name="created" content="00:00:00">', undefined],
  ['<meta name="date" content="2024"><time datetime="2024-03-05"></time>', "2024-03-05"],
])("a page's date is its first value that is one: %s", async (html, date) => {
  expect((await read("a.htm", `${html}Hi`)).date).toBe(date);
});

test("Markdown loses the marks of its extensions, and keeps a name in angle brackets", async () => {
  const source =
    '+++\r\ntitle = "Deal"\r\nauthors = ["A", "B"]\r\n+++\r\n## Sold {#sold}\r\n\r\n- [x] Sign\r\n\r\nShares of <Alder Corp>\r\n<i>rose</i>.[^1] ![A chart](a.png)\r\n\r\n    code\r\n\r\n[^1]: Briefly.\r\n[^2]: Twice.';
  expect(await read("a.md", source)).toEqual({
    id: "a.md",
    title: "Deal",
    author: "A; B",
    text: "Sold\n\nSign\n\nShares of <Alder Corp> rose.\n\nBriefly.\n\nTwice.",
  });
  expect(await blocks("a.md", "---\nUpdate: it fell: twice.\n\nIt rose.\n\n---\nEnd")).toContain("It rose.");
});

test.each(["title", "script", "style", "textarea", "button", "pre", "s"])(
  "Markdown that names the tag <%s> keeps the text after it",
  async (tag) => {
    const source = `Set the <${tag}> first.\n\nMia left.<${tag}>Hidden</${tag}>`;
    expect(await blocks("a.md", source)).toEqual([`Set the <${tag}> first.`, "Mia left."]);
  },
);

const run = (text: string, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;

const WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';

const STYLES = `<w:styles ${WORD}>
  <w:style w:type="character" w:styleId="Struck"><w:rPr><w:strike/></w:rPr></w:style>
  <w:style w:type="paragraph" w:styleId="Hidden"><w:basedOn w:val="Hint"/><w:rPr><w:vanish/></w:rPr></w:style>
  <w:style w:type="paragraph" w:styleId="Hint"><w:basedOn w:val="Hidden"/></w:style>
</w:styles>`;

test.each([
  [
    "as if its changes were accepted",
    `${run("Mia ")}<w:del><w:r><w:delText>sold</w:delText></w:r></w:del><w:ins>${run("bought")}</w:ins>${run(" it.")}`,
    "Mia bought it.",
  ],
  [
    "with its fields",
    `${run("Table ")}<w:fldSimple w:instr=" SEQ Table ">${run("1")}</w:fldSimple>`,
    "Table 1",
  ],
  [
    "without struck or hidden text",
    run("A &amp; B &lt;paid&gt; $") +
      run("400", "<w:strike/>") +
      run("450", '<w:strike w:val="0"/><w:dstrike w:val="true"/>') +
      run("550") +
      run(" in cash", "<w:vanish/>"),
    "A & B <paid> $550",
  ],
  [
    "with text that is no longer struck or hidden",
    "<w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>" +
      run("1", '<w:strike w:val="false"/>') +
      run("2", '<w:vanish w:val="0"/>') +
      run("3", '<w:strike w:val="off"/>') +
      run("4", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"),
    "1234",
  ],
  [
    "without what a run's style strikes",
    run("400", '<w:rStyle w:val="Struck"/>') + run("550", '<w:rStyle w:val="Struck"/><w:strike w:val="0"/>'),
    "550",
  ],
  [
    "without what a paragraph's style hides",
    `<w:pPr><w:pStyle w:val="Hint"/></w:pPr>${run("Type a name.")}${run("Mia", '<w:vanish w:val="0"/>')}`,
    "Mia",
  ],
  ["with its breaks", `${run("the")}<w:r><w:br w:type="column"/></w:r>${run("mayor")}`, "the\nmayor"],
])("a Word file is read %s", async (_, runs, expected) => {
  const body = `<w:p>${runs}</w:p>`;
  const xml = `<w:document ${WORD}><w:body>${body}</w:body></w:document>`;
  const file = await zipOf({ "word/document.xml": xml, "word/styles.xml": STYLES });
  expect(await blocks("a.docx", file)).toEqual([expected]);
});

const SUBRIP = `1
00:00:01,000 --> 00:00:02,000
<i>The mayor met</i>
Ann &

2
00:00:02,000 --> 00:00:03,000
{\\an8}Tom. [door slams]

3
00:00:03,000 --> 00:00:04,000
- Who are you
- 42

4
00:00:09,000 --> 00:00:10,000
Nobody
`;

test.each([
  ["SubRip", "a.srt", SUBRIP],
  ["SubRip with CRLF and no blank lines", "a.srt", SUBRIP.replace(/\n+/g, " \r\n")],
  ["SubRip with a blank line after each line", "a.srt", SUBRIP.replaceAll("\n", "\n\n")],
  [
    "WebVTT",
    "standard input",
    `WEBVTT\nKind: captions\n\n${SUBRIP.replaceAll(",", ".").replace("&", "&amp;").replace("\n3\n", "\nNOTE Check\nthis\n\nthird\n").replace("04.000", "04.000 align:start")}`,
  ],
])("the cues of %s are joined, but for a new speaker or a pause", async (_, name, content) => {
  expect(await blocks(name, content)).toEqual(["The mayor met Ann & Tom.", "Who are you", "42", "Nobody"]);
});

test("captions that roll up give each line once, and voices part them", async () => {
  const cues = [
    "00:01.000 --> 00:02.000\n \n<v Mia>we<00:01.500><c> won</c>",
    "00:02.000 --> 00:02.010\nwe won\n ",
    "00:02.010 --> 00:03.000\nwe won\nthe game",
    "00:03.000 --> 00:04.000\n<v Tom>No.",
    "00:04.000 --> 00:05.000\nNo.",
  ];
  expect(await blocks("a.vtt", `WEBVTT\n\n${cues.join("\n\n")}`)).toEqual(["we won the game", "No. No."]);
});

test.each([
  [
    "above",
    "Yes.\n\nOn Mon, 4 Mar 2024 at 10:00, Tom <\ntom@example.org> wrote:\n\n> Coming?\n> > Well?\n",
    ["Yes."],
  ],
  ["between", "Tom wrote:\n> Coming?\nYes\n> When?\nAt six\n", ["Yes", "At six"]],
  ["above a rule", "Yes.\n\n-----Original Message-----\nFrom: Tom\n\nComing?", ["Yes."]],
  ["above headers", "Yes.\n\nFrom: Tom\nSent: Monday\nTo: Mia\n\nComing?", ["Yes."]],
  ["with figures", ">50% renewed.\n\n>We met\n>5 times.\n", [">50% renewed."]],
  ["an offer", "Yes.\n\nTom wrote:\n>$500 is my offer.\n\nNo.", ["Yes.", "No."]],
  ["in prose", "On 4 March the judge wrote:\nno appeal.\n", ["On 4 March the judge wrote:\nno appeal."]],
])("an email that answers %s has only its own words", async (_, body, expected) => {
  expect(await blocks("a.eml", `From: mia@example.org\nSubject: Re: Dinner\n\n${body}`)).toEqual(expected);
});

test.each([
  [
    "Gmail",
    'Hi<div class="gmail_quote"><div class="gmail_attr">Tom schrieb:</div><blockquote class="gmail_quote">Coming?</blockquote><div>At six.</div></div>',
  ],
  [
    "Thunderbird",
    '<div class="moz-cite-prefix">Hi</div><div class="moz-cite-prefix">Tom schrieb:<br></div><blockquote type="cite">Coming?</blockquote>At six.',
  ],
])("an answer in %s keeps the words that stand among its quotations", async (_, html) => {
  expect(await blocks("a.eml", `Subject: Re\nContent-Type: text/html\n\n${html}`)).toEqual(["Hi", "At six."]);
});

test("an email and Markdown lose their struck text, as a page does", async () => {
  const html = 'Pay $<strike>400</strike><span style="text-decoration:line-through">450</span>550.';
  expect(await blocks("a.eml", `Subject: Hi\nContent-Type: text/html\n\n${html}`)).toEqual(["Pay $550."]);
  expect(await blocks("a.md", `~~Do not~~ ${html}`)).toEqual(["Pay $550."]);
});

test("an email is read in the charset that it names, with or without a byte-order mark", async () => {
  const mail = (charset: string) => `Subject: Hi\nContent-Type: text/plain; charset=${charset}\n\nZoë left.`;
  const expected = { title: "Hi", text: "Zoë left." };
  expect(await read("a.eml", Buffer.from(mail("windows-1252"), "latin1"))).toMatchObject(expected);
  expect(await read("a.eml", `\ufeff${mail("utf-8")}`)).toMatchObject(expected);
  await expect(read("a.eml", Buffer.from(mail("utf-8"), "latin1"))).rejects.toThrow(
    "not in the charset that it names",
  );
});

test("a forwarded message is kept, and a quotation that is no reply is too", async () => {
  expect(await blocks("a.eml", "Subject: [EXTERNAL] Fwd: News\n\nSee this.\n\n> It fell.\n")).toEqual([
    "See this.",
    "It fell.",
  ]);
  expect(await blocks("a.eml", "Subject: Fwd: News\n\n>5% left.\n\n>We sold\n>500 units.\n")).toEqual([
    ">5% left.",
    "We sold\n500 units.",
  ]);
  const html =
    'Yes<blockquote>To be</blockquote><div>On 4 Mar, Tom wrote:</div><blockquote type="cite">Coming?</blockquote>';
  expect(await blocks("a.eml", `Subject: Re\nContent-Type: text/html\n\n${html}`)).toEqual(["Yes", "To be"]);
});

test.each(["md", "html", "eml"])(
  "the .%s with old Mac line ends, split accents and no-break spaces is the same",
  async (ending) => {
    const name = `article.${ending}`;
    const clean = readFileSync(`${ARTICLE}/${name}`, "utf8");
    const odd = clean.replace(/\r?\n/g, "\r").normalize("NFD").replace("## ", "##\u00a0");
    expect(await read(name, odd)).toEqual(await read(name, clean));
  },
);

const half = (name: string) => {
  const bytes = readFileSync(`${ARTICLE}/${name}`);
  return bytes.subarray(0, bytes.length / 2);
};

test.each([
  ["a.docx", half("article.docx"), /a.docx is damaged, or is not a Word file \(it is not a whole zip/],
  [
    "a.docx",
    Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from("EncryptedPackage", "utf16le")]),
    /is encrypted/,
  ],
  ["a.pdf", half("article.pdf"), /a.pdf is damaged.*cut short/],
  ["a.eml", half("article.eml"), /a.eml is damaged.*cut short/],
  ["a.eml", "Just words.", /no headers/],
  ["a.eml", "Content-Type: multipart/encrypted; boundary=b\n\n--b--", /is encrypted/],
  ["a.srt", "Just words.", /no cue/],
  ["a.srt", SUBRIP.replace("00:00:09", "00:0x:09"), /the times on line 16 /],
  ["a.doc", "\xd0", /Save it as .docx/],
])("%s that cannot be read is refused with the cause (%#)", async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});
