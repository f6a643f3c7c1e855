// The page of examples/replay.rs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pageTest, pathOf, read } from "./browser.mjs";

const test = (title, body) => pageTest("small.html", title, body);

test("a pre-emption shows by colour and by symbol", async (page) => {
  assert.equal(
    await page.textContent("#summary"),
    "23 nodes · 90 ticks · 15 changes · 3 never reached",
  );
  await page.goToTick(36);
  assert.deepEqual(await page.named("running"), [
    "reactive_fallback",
    "recharge: sequence*",
    "|_| Drive(DOCK)",
  ]);
  assert.equal((await page.named("halted"))[0], "deliver: checkpoint_sequence");
  const looks = await page.$$eval(".node.now", (nodes) =>
    nodes.map((node) => [
      node.dataset.status,
      node.firstChild.textContent,
      getComputedStyle(node).borderColor,
    ]),
  );
  for (const part of [0, 1, 2]) assert.equal(new Set(looks.map((look) => look[part])).size, 4);
  assert.deepEqual(await page.texts(".unreached .code"), ["brake", "force_failure", "back_up"]);
  // docs/images/replay.png is a copy of this.
  await page.node("deliver").click();
  await page.screenshot({ path: pathOf("small.png") });
});

test("a recovery shows as a failure and a retry", async (page) => {
  await page.goToTick(10);
  assert.ok((await page.named("failed")).includes("Drive(place)"));
  assert.equal((await page.named("running")).at(-1), "back_up");
  await page.goToTick(15);
  await page.node("fallback*").first().click();
  assert.deepEqual(await page.texts("#history [aria-current=true]"), [
    "▶\ufe0efailed, then running15",
  ]);
});

test("children lie to the right of their parent, and no nodes overlap", async (page) => {
  const boxes = await page.$$eval(".node", (nodes) =>
    nodes.map((node) => ({
      level: Number(node.ariaLevel),
      ...node.getBoundingClientRect().toJSON(),
    })),
  );
  boxes.forEach((box, index) => {
    const earlier = boxes.slice(0, index);
    assert.ok(index === 0 || earlier.findLast(({ level }) => level < box.level).right < box.left);
    assert.ok(
      earlier.every((it) => it.right < box.left || it.bottom < box.top || it.top > box.bottom),
    );
  });
  assert.equal(await page.locator("#edges path").count(), boxes.length - 1);
});

test("keys and buttons step, and stop at the ends", async (page) => {
  await page.keys("ArrowLeft", "ArrowRight", "ArrowRight");
  await page.expectTick(3);
  await page.click("#previous");
  await page.expectTick(2);
  await page.click("#next");
  await page.expectTick(3);
  await page.keys("End", "ArrowRight");
  await page.expectTick(90);
  assert.equal(await page.textContent("#tick-kind"), "Halt after tick");
  assert.deepEqual(await page.named("running"), []);
  await page.keys("Home");
  await page.expectTick(1);
});

test("the next change is a tick that the recording's text has a line for", async (page) => {
  const singleTicks = [...read("small.txt").matchAll(/^(\d+):/gm)].map(([, tick]) => Number(tick));
  const visited = [];
  for (let left = 13; left > 0; left--) {
    await page.keys("Shift+ArrowRight");
    visited.push(await page.tick());
  }
  assert.deepEqual(visited.slice(0, 3), [10, 15, 26]);
  assert.deepEqual(
    singleTicks.filter((tick) => !visited.includes(tick)),
    [],
  );
  await page.click("#previous-change");
  await page.expectTick(visited.at(-2));
  await page.click("#next-change");
  await page.expectTick(visited.at(-1));
});

test("the timeline scrubs with the mouse", async (page) => {
  await page.pointAt("#track", 0.25);
  await page.mouse.down();
  await page.expectTick(23);
  await page.pointAt("#track", 0.5);
  await page.mouse.up();
  await page.pointAt("#track", 0.9);
  await page.expectTick(46);
});

test("it plays, pauses, and stops at the end", async (page) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.click("#play");
  await page.clock.runFor(2070);
  await page.keys(" ");
  await page.clock.runFor(1000);
  await page.expectTick(21);
  await page.selectOption("#speed", "60");
  await page.keys(" ");
  await page.clock.runFor(2000);
  await page.expectTick(90);
  assert.equal(await page.textContent("#play"), "Play");
});

test("a click shows a node's source line and history", async (page) => {
  await page.node("deliver").click();
  const [file, line] = (await page.textContent("#node-source")).split(":");
  assert.match(readFileSync(file, "utf8").split("\n")[line - 1], /deliver: checkpoint_sequence/);
  assert.deepEqual(await page.texts("#history button > :last-child"), [
    "1–35",
    "36",
    "60–67",
    "68",
    "69–90",
    "90",
  ]);
  await page.click("#history button:has-text('succeeded')");
  await page.expectTick(68);
  await page.keys("[", "[");
  await page.expectTick(36);
  await page.keys("]");
  await page.expectTick(60);
  await page.node("brake").click();
  assert.equal(await page.textContent("#node-totals"), "Never reached");
});

test("nodes fold by mouse and by keys", async (page) => {
  await page.node("deliver").locator(".fold").click();
  assert.equal(await page.shownNodes(), 9);
  await page.keys("ArrowDown", "ArrowDown", "Enter");
  assert.equal(await page.textContent("#node-text"), "stop: sequence*");
  assert.equal(await page.shownNodes(), 7);
  await page.click("#show-all");
  assert.equal(await page.shownNodes(), 23);
});
