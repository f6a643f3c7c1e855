// Each format's real reader must show the tree of tests/inspect/escaping.rs as it was written,
// and the diagrams a tree's delays as its outline does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { pageTest, pathOf, read } from "./browser.mjs";

const names = JSON.parse(read("awkward.json"));

pageTest("awkward.html", "the replay page", async (page) => {
  const shown = await page.$$eval(".node .code", (all) => all.map((it) => it.innerText));
  // The gap after a label is a margin.
  const unspaced = (name) => name.replace(": ", ":");
  assert.deepEqual(shown.map(unspaced), names.map(unspaced));
  assert.equal(await page.title(), "bt! replay");
  await page.node("<img").click();
  assert.equal(await page.textContent("#node-text"), names[3]);
  // The recorder was full, and kept the last three of ten ticks.
  await page.expectTick(8);
});

pageTest("empty.html", "a replay page with no ticks", async (page) => {
  await page.keys("ArrowRight", "End", "Shift+ArrowRight", "ArrowDown", "]", " ");
  await page.click("#track");
  assert.match(await page.textContent("#summary"), /0 ticks/);
  assert.equal(await page.locator(".unreached").count(), names.length);
});

for (const tree of ["awkward", "delays"]) {
  const names = JSON.parse(read(`${tree}.json`));

  pageTest(null, `Graphviz, ${tree}`, async (page) => {
    await page.setContent(
      execFileSync("dot", ["-Tsvg", pathOf(`${tree}.dot`)], { encoding: "utf8" }),
    );
    assert.deepEqual((await page.texts(".node text")).sort(), [...names].sort());
    assert.equal(await page.locator(".edge").count(), names.length - 1);
    await page.locator("svg").screenshot({ path: pathOf(`${tree}-graphviz.png`) });
  });

  pageTest(null, `Mermaid, ${tree}`, async (page) => {
    await page.addScriptTag({
      path: createRequire(import.meta.url).resolve("mermaid/dist/mermaid.min.js"),
    });
    await page.evaluate(async (text) => {
      document.body.innerHTML = (await mermaid.render("tree", text)).svg;
    }, read(`${tree}.mmd`));
    const labels = await page.locator(".node text").evaluateAll((texts) =>
      texts.map((text) => [...(text.children.length ? text.children : [text])].map((line) => line.textContent)),
    );
    assert.equal(labels.length, names.length);
    // A long label is wrapped, within a word or in place of a space.
    for (const [at, lines] of labels.entries()) {
      assert.match(names[at], new RegExp(`^${lines.map(RegExp.escape).join(" ?")}$`));
    }
    assert.equal(await page.locator(".flowchart-link").count(), names.length - 1);
    await page.locator("svg").screenshot({ path: pathOf(`${tree}-mermaid.png`) });
  });
}
