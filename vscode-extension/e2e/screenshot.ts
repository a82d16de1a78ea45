// Takes the picture that the README and the manual show.
import fs from "node:fs";
import path from "node:path";
import { Workbench } from "./harness";
import { shows } from "./suite";

const repository = path.resolve(__dirname, "../..");

async function main(): Promise<void> {
  const workbench = await Workbench.start({
    files: { "prisoners.widl": fs.readFileSync(path.join(repository, "examples/prisoners.widl"), "utf8") },
    settings: {
      "breadcrumbs.enabled": false,
      "editor.wordWrap": "on",
      "editor.lightbulb.enabled": "off",
      "editor.occurrencesHighlight": "off",
      "editor.renderLineHighlight": "none",
      "window.commandCenter": false,
      "workbench.layoutControl.enabled": false,
    },
    viewport: { width: 1280, height: 660 },
    scale: 1.5,
  });
  try {
    const { page } = workbench;
    await workbench.open("prisoners.widl", 7, 1);
    await workbench.command("View: Toggle Primary Side Bar Visibility");
    await workbench.command("WIDL: Realize: Show Top Realizations");
    await workbench.command("WIDL: Open Preview to the Side");
    await shows(page.locator(".comment-body li"), /^(.*%\)\n?){5}$/);
    await shows(page.locator(".statusbar"), /built-in English/);
    await shows(page.locator(".codelens-decoration"), /derivations/);
    await workbench.webview.locator("svg").first().waitFor();
    await page.mouse.move(0, 0);
    await page.screenshot({ path: path.join(repository, "docs/images/vscode.png"), animations: "disabled" });
  } finally {
    await workbench.close();
  }
}

void main();
