import assert from "node:assert/strict";
import { eventually, type Workbench } from "./harness";
import { mockHub } from "./hub";
import { lines, shows, testsIn } from "./suite";

const hub = mockHub();
const test = testsIn({
  variables: hub.variables,
  files: { "texts/own.txt": "Your parcel will arrive on Monday.\n".repeat(50), "own.widl": "" },
  settings: { "terminal.integrated.gpuAcceleration": "off" },
});

async function choose(workbench: Workbench, label: string): Promise<void> {
  await workbench.page.locator(".quick-input-widget .monaco-list-row .label-name").getByText(label, { exact: true }).click();
}

test("New Example opens beside the walkthrough, with the syntax model on", async (workbench) => {
  const { page } = workbench;
  await workbench.command("Welcome: Open Walkthrough...");
  await choose(workbench, "Get Started with WIDL");
  await page.locator(".gettingStartedContainer").getByText("New Example").click();
  await shows(lines(workbench), /⇒ your order will come on monday/);
  assert(await page.locator(".getting-started-step.expanded").isVisible());
  await shows(page.locator(".statusbar"), /Ln 6, Col 1/);
  await shows(page.locator(".statusbar"), /WIDL: built-in English \+ syntax/);
  assert.match(workbench.read("example.widl"), /^delivery = /m);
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
  await shows(page.locator(".statusbar"), /WIDL: model\.wlm \+ syntax/);
  await shows(lines(workbench), /⇒ your parcel will arrive on monday/);
  assert.match(workbench.read("example.widl.toml"), /^path = "model\.wlm"/m);

  await workbench.command("WIDL: Choose a Model");
  await choose(workbench, "Built-in English");
  await shows(lines(workbench), /⇒ your order will come on monday/);
});

test("the syntax model can be added, and refines what is typed", async (workbench) => {
  await workbench.command("View: Close All Editors");
  await workbench.open("own.widl", 1, 1);
  await workbench.type("x = the list of open invoices or(is, are) attached");
  await shows(lines(workbench), /⇒ the list of open invoices are attached/);
  await workbench.saved("own.widl");
  await workbench.command("WIDL: Choose a Model");
  await choose(workbench, "Built-in English syntax");
  await shows(lines(workbench), /⇒ the list of open invoices is attached/);
});

test("a neural model is fetched after asking, and marks what it chose", async (workbench) => {
  const { page } = workbench;
  const dialog = page.locator(".monaco-dialog-box");
  await workbench.command("WIDL: Use a Neural Model");
  await shows(dialog, /downloads HuggingFaceTB\/SmolLM2-135M/);
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await workbench.command("WIDL: Use a Neural Model");
  assert.equal(hub.requests(), 0);
  await dialog.getByRole("button", { name: "Download and Use" }).click();
  await shows(page.locator(".notification-toast"), /model\.safetensors, 0 of 0 MB/);
  hub.finish();
  await shows(page.locator(".statusbar"), /WIDL: built-in English \+ syntax \+ SmolLM2-135M/);
  await workbench.open("own.widl", 1, 99);
  await workbench.type("\ny = your or(parcel, order) sat");
  await shows(lines(workbench), /✦ your order sat/);
  await workbench.saved("own.widl");
});

test("widl runs in a terminal", async (workbench) => {
  await workbench.command("Terminal: Create New Terminal");
  const rows = workbench.page.locator(".terminal-wrapper .xterm-rows");
  await shows(rows, /[$#]/);
  await workbench.page.keyboard.type("widl test\n");
  await shows(rows, /Tested 1 file: 1 passed/);
});
