// The review page in a real browser, against the real program. Set SCREENSHOTS to a folder to keep pictures.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import axe from "axe-core";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { chromium } from "playwright-core";

const FERRY = "The ferry left an hour late, and the harbour closed at noon.";
const FERRY_SPLIT = "The ferry left an hour late. The harbour closed at noon.";
const NURSE = "Ann Lee, a nurse, called. She was worried.";
const LONG =
  "If the tide is high and the wind is from the west, the crew must not open the outer gate or move any boat that is tied to the north wall.";
const TEXT = `${FERRY} ${NURSE}\n\n${LONG}\n`;

let server, browser, address;

before(async () => {
  server = spawn(process.env.PLAINLY, ["serve", "--port", "0"]);
  address = String(await once(createInterface(server.stderr), "line")).match(/http:\S+/)[0];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] });
});

after(async () => {
  server.kill();
  await browser?.close();
});

const status = (page, words) => page.getByRole("status").filter({ hasText: words }).waitFor();

async function start(input, options = {}) {
  const page = await (await browser.newContext(options)).newPage();
  await page.goto(address);
  if (typeof input === "string") {
    await page.getByLabel("Paste your text").fill(input);
    await page.getByRole("button", { name: "Review this text" }).click();
  } else {
    await page.getByLabel("Or choose a file").setInputFiles({ mimeType: "application/octet-stream", ...input });
  }
  await status(page, "Changes to review");
  return page;
}

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Download" }).click()]);
  return readFile(await file.path());
}

const change = (page, index) => page.locator(".change").nth(index);

async function acceptTheRest(page) {
  await page.getByRole("button", { name: "Accept the rest" }).click();
  await status(page, "The rest are accepted");
}

test("only accepted changes are downloaded, and a reload loses no decision", async () => {
  const page = await start(TEXT);
  assert.equal(String(await download(page)), TEXT);
  await change(page, 1).getByRole("button", { name: "Reject" }).click();
  await acceptTheRest(page);
  await page.reload();
  await status(page, "Changes to review: 3");
  assert.equal(await page.locator("#progress").textContent(), "2 of 3");
  assert.equal(await page.locator("#length").textContent(), "12.8 → 10.2");
  assert.equal(String(await download(page)), `${FERRY_SPLIT} Ann Lee, a nurse, called. Ann Lee was worried.\n\n${LONG}\n`);
});

test("a series is shown as a list on request, and an edited list stays one", async () => {
  const page = await start("Ring us if you have a fever, a rash that spreads, swollen lips, or trouble breathing. Do not wait.\n");
  assert.equal(await page.locator(".change").count(), 0);
  await page.getByText("Rules and keys").click();
  await page.getByLabel("Long series, as bullet points").check();
  await status(page, "Changes to review: 1");
  const items = await change(page, 0).locator(".rewrite li").allTextContents();
  assert.deepEqual(items.map((own) => own.trim()), ["a fever,", "a rash that spreads,", "swollen lips, or", "trouble breathing."]);
  await change(page, 0).getByRole("button", { name: "Edit" }).click();
  const editor = page.getByLabel("Your wording");
  await editor.fill((await editor.inputValue()).replace("a fever", "a cough"));
  await editor.press("Enter");
  await status(page, "Change accepted");
  const list = "- a cough,\n- a rash that spreads,\n- swollen lips, or\n- trouble breathing.";
  assert.equal(String(await download(page)), `Ring us if you have:\n${list}\n\nDo not wait.\n`);
});

test("the keyboard moves, accepts and edits", async () => {
  const page = await start(`${FERRY} ${NURSE}`);
  await change(page, 0).focus();
  for (const key of ["a", "j", "e", "Control+a"]) await page.keyboard.press(key);
  await page.keyboard.type("A nurse rang. Her name is Ann Lee.");
  await page.keyboard.press("Enter");
  await page.locator("#progress", { hasText: "2 of 3" }).waitFor();
  assert.equal(String(await download(page)), `${FERRY_SPLIT} A nurse rang. Her name is Ann Lee. She was worried.`);
});

test("a word shows its source, a long sentence its reason, and rules can be switched off", async () => {
  const page = await start(`🎉 ${TEXT}`);
  await change(page, 0).locator(".rewrite").getByText("harbour").hover();
  assert.equal(await page.locator("mark").textContent(), "harbour");
  await change(page, 2).locator(".referent").hover();
  assert.equal(await page.locator("mark").textContent(), "She");
  await page.getByText("Why was this long sentence not split?").click();
  await page.getByText("a condition covers it").first().waitFor();
  await page.getByText("Rules and keys").click();
  await page.getByLabel("Joined clauses").uncheck();
  await status(page, "Changes to review: 2");
});

test("the reviewer can choose another referent", async () => {
  const page = await start("Tom Reed thanked the baker. His voice shook. The baker waved to him.");
  await page.getByLabel("“His” is").selectOption("the baker");
  await page.getByText("The baker's voice shook.").waitFor();
  await page.getByLabel("“His” is").selectOption("His");
  await page.locator(".rewrite", { hasText: "His voice shook." }).waitFor();
  await page.getByLabel("“His” is").selectOption("Tom Reed");
  await page.getByText("Tom Reed's voice shook.").waitFor();
  assert.match(String(await download(page)), /baker\. Tom Reed's voice shook\. The baker waved to him\.$/);
});

test("a Word file comes back with tracked changes that can be undone", async () => {
  const xmlns = "http://schemas.openxmlformats.org";
  const body = [FERRY, NURSE].map((text) => `<w:p><w:r><w:rPr><w:i/></w:rPr><w:t>${text}</w:t></w:r></w:p>`).join("");
  const parts = {
    "[Content_Types].xml": `<Types xmlns="${xmlns}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>`,
    "_rels/.rels": `<Relationships xmlns="${xmlns}/package/2006/relationships"><Relationship Id="a" Type="${xmlns}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
    "word/document.xml": `<w:document xmlns:w="${xmlns}/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  };
  const zipped = zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
  const page = await start({ name: "leaflet.docx", buffer: Buffer.from(zipped) });
  await change(page, 0).getByRole("button", { name: "Accept" }).click();
  const xml = strFromU8(unzipSync(await download(page))["word/document.xml"]);
  const without = (tag) => xml.replaceAll(new RegExp(`<w:${tag} .*?</w:${tag}>`, "g"), "").replaceAll(/<[^>]*>/g, "");
  assert.equal(without("del"), FERRY_SPLIT + NURSE);
  assert.equal(without("ins"), FERRY + NURSE);
});

test("a table gains a column, and a bad file gets a reason", async () => {
  const page = await start({ name: "notes.csv", buffer: Buffer.from(`id,Text\n1,"${FERRY}"\n`) });
  await acceptTheRest(page);
  assert.equal(String(await download(page)), `id,Text,standalone\n1,"${FERRY}",${FERRY_SPLIT}\n`);
  page.on("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Close" }).click();
  await page.getByLabel("Or choose a file").setInputFiles({ name: "a.exe", mimeType: "text/plain", buffer: Buffer.from("x") });
  await page.getByRole("alert").filter({ hasText: "does not read .exe files" }).waitFor();
});

test("a document's markup is shown as text, and never run", async () => {
  const attack = `<script>window.ran = 1</script><img src="data:," onerror="window.ran = 1">`;
  const pasted = await start(`${attack} ${FERRY}`);
  assert.match(await pasted.locator("#rows").textContent(), /<script>window\.ran = 1<\/script>/);
  const dropped = await start({ name: "<b>page.html", buffer: Buffer.from(`${attack}<p>${FERRY}</p>`) });
  await acceptTheRest(dropped);
  assert.equal(String(await download(dropped)), `${attack}<p>${FERRY_SPLIT}</p>`);
  for (const page of [pasted, dropped]) {
    assert.equal(await page.locator("main :is(script, img, b)").count(), 0);
    assert.equal(await page.evaluate(() => window.ran), undefined);
  }
});

for (const [name, colorScheme, width] of [["light", "light", 1180], ["dark", "dark", 1180], ["narrow", "light", 320]]) {
  test(`axe-core finds no violation: ${name}`, async () => {
    const page = await start(TEXT, { colorScheme, viewport: { width, height: 900 } });
    const scan = async () => {
      await page.evaluate(axe.source);
      const found = await page.evaluate(() => window.axe.run({ rules: { "target-size": { enabled: true } } }));
      assert.deepEqual(found.violations.map((own) => [own.id, own.nodes[0].html]), []);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
    };
    await change(page, 0).getByRole("button", { name: "Accept" }).click();
    await page.getByText("Why was this long sentence not split?").click();
    await change(page, 1).locator(".rewrite").getByText("nurse").hover();
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
    await change(page, 1).getByRole("button", { name: "Reject" }).click();
    await change(page, 2).getByRole("button", { name: "Edit" }).click();
    await page.getByText("Rules and keys").click();
    await scan();
    page.on("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Close" }).click();
    await scan();
  });
}
