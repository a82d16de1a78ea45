import assert from "node:assert/strict";
import { eventually, type Workbench } from "./harness";
import { lines, shows, testsIn } from "./suite";

const test = testsIn({
  files: { "texts/own.txt": "Your parcel will arrive on Monday.\n".repeat(50) },
  settings: { "terminal.integrated.gpuAcceleration": "off" },
});

async function choose(workbench: Workbench, label: string): Promise<void> {
  await workbench.page.locator(".quick-input-widget .monaco-list-row .label-name").getByText(label, { exact: true }).click();
}

test("New Example opens beside the walkthrough, ready to preview and to save", async (workbench) => {
  const { page } = workbench;
  await workbench.command("Welcome: Open Walkthrough...");
  await choose(workbench, "Get Started with WIDL");
  await page.locator(".gettingStartedContainer").getByText("New Example").click();
  await shows(lines(workbench), /⇒ your order will come on monday/);
  assert(await page.locator(".getting-started-step.expanded").isVisible());
  await shows(page.locator(".statusbar"), /Ln 6, Col 1/);
  assert.match(await workbench.saved("example.widl"), /^delivery = /m);
});

test("a model can be trained, and another chosen", async (workbench) => {
  const { page } = workbench;
  await workbench.command("WIDL: Train a Model on Your Text");
  await choose(workbench, "A folder of text files");
  await choose(workbench, "texts");
  await eventually(async () => assert.match(await page.locator(".quick-input-widget input[type=text]").inputValue(), /texts\/$/));
  await page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  await choose(workbench, "English");
  await page.locator(".quick-input-widget", { hasText: "The model's file" }).waitFor();
  await page.keyboard.press("Enter");
  await shows(page.locator(".notification-toast"), /Training a model/);
  await shows(page.locator(".statusbar"), /WIDL: model\.wlm/);
  await shows(lines(workbench), /⇒ your parcel will arrive on monday/);
  assert.equal(workbench.read("widl.toml"), '[[models]]\npath = "model.wlm"\n');

  await workbench.command("WIDL: Choose a Model");
  await choose(workbench, "Built-in English");
  await shows(lines(workbench), /⇒ your order will come on monday/);
});

test("widl runs in a terminal", async (workbench) => {
  await workbench.command("Terminal: Create New Terminal");
  const rows = workbench.page.locator(".terminal-wrapper .xterm-rows");
  await shows(rows, /[$#]/);
  await workbench.page.keyboard.type("widl test\n");
  await shows(rows, /Tested 1 file: 1 passed/);
});
