// Says the example messages with a peer, for BenchmarkPeers. NODE_PATH must lead to the peers.
//
//   node say.mjs rosaenlg|fluent billing|restaurant RECORDS.jsonl [MILLISECONDS]
//
// It prints the first record's sentence. Given a time, it then prints the microseconds that a message takes.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { performance } from "node:perf_hooks";
import { argv, stdout } from "node:process";
import { URL } from "node:url";

const require = createRequire(import.meta.url);
const [peer, message, recordsFile, milliseconds] = argv.slice(2);
const beside = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

const peers = {
  // The template is compiled once, as RosaeNLG's manual advises for speed.
  rosaenlg() {
    const rosaenlg = require("rosaenlg");
    const source = rosaenlg.compileClient(beside(`${message}.pug`), { language: "en_US", compileDebug: false, embedResources: true });
    const template = new Function("locals", `${source}; return template(locals);`);
    return (record) => template({ util: new rosaenlg.NlgLib({ language: "en_US" }), record });
  },
  fluent() {
    const { FluentBundle, FluentResource } = require("@fluent/bundle");
    const bundle = new FluentBundle("en", { useIsolating: false });
    bundle.addResource(new FluentResource(beside("messages.ftl")));
    const format = (name, values) => bundle.formatPattern(bundle.getMessage(name).value, values);
    const list = new Intl.ListFormat("en-GB");
    if (message === "billing") return (record) => format(message, { ...record, items: list.format(record.items) });
    const facts = (record) => ["food", "priceRange", "rating", "familyFriendly"].filter((name) => record[name]).map((name) => format(name, record));
    return (record) => format(message, { ...record, facts: list.format(facts(record)) });
  },
};

const say = peers[peer]();
const records = readFileSync(recordsFile, "utf8").trim().split("\n").map((line) => JSON.parse(line));
stdout.write(`${say(records[0])}\n`);

function time() {
  const start = performance.now();
  let count = 0;
  while (performance.now() - start < Number(milliseconds)) {
    for (let i = 0; i < 20; i++) say(records[count++ % records.length]);
  }
  return ((performance.now() - start) * 1000) / count;
}

if (milliseconds) {
  time(); // The first round lets the compiler warm up.
  stdout.write(`${time()}\n`);
}
