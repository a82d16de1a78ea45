// The preview panel's page. It draws the state that the host sends, and asks the server nothing itself.
import { emptyState, type HostMessage } from "../panel/messages";
import { toast } from "./copy";
import { Diagram } from "./diagram";
import { html, Region, section } from "./dom";
import { featureTable } from "./features";
import { Header } from "./header";
import { remember, send } from "./host";
import { InputsForm } from "./inputs";
import { Samples } from "./samples";
import { Sentences } from "./sentences";
import { WhyNot } from "./whynot";

let state = emptyState;
/** The why-not box is hidden until there is a result, and cannot take the focus before. */
let questionWantsFocus = false;

const header = new Header();
const inputs = new InputsForm();
const sentences = new Sentences(render);
const diagram = new Diagram();
const features = new Region();
const whyNot = new WhyNot();
const samples = new Samples();
const hint = html("p", { class: "quiet" }, "Put the cursor in an expression, or select a part of one, to see its best sentences.");
const main = html(
  "main",
  {},
  sentences.element,
  diagram.element,
  section("features", "Score by feature", features.element),
  whyNot.element,
  samples.element,
);

function render(): void {
  const { value } = state.result;
  const error = state.result.error ?? state.inputError;
  header.show(state);
  inputs.show(state);
  hint.hidden = value !== null || error !== null;
  main.hidden = value === null;
  main.classList.toggle("outdated", error !== null);
  main.setAttribute("aria-busy", String(state.activity !== "idle"));
  if (!value) return;
  sentences.show(value.ranking.realizations, value.more);
  const { selected } = sentences;
  diagram.show(value.root, selected);
  features.draw(selected?.features, () => [selected && featureTable(selected)]);
  whyNot.show(state);
  samples.show(state.samples);
  if (questionWantsFocus && document.hasFocus()) whyNot.focus();
  questionWantsFocus &&= !document.hasFocus();
}

window.addEventListener("message", ({ data }: MessageEvent<HostMessage>) => {
  if (data.type === "update") remember((state = { ...state, ...data.state }));
  else questionWantsFocus = true;
  render();
});
window.addEventListener("focus", render);
window.addEventListener("blur", () => (questionWantsFocus = false));

document.body.append(header.element, inputs.element, hint, main, toast);
render();
send({ type: "ready" });
