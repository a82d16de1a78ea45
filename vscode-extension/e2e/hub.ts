import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { after } from "node:test";

const model = path.resolve(__dirname, "../../testdata/neural/smol");

export interface MockHub {
  /** These lead widl to the hub. */
  variables: Promise<Record<string, string>>;
  requests(): number;
  /** Sends the second half of the weights. */
  finish(): void;
}

/** A Hugging Face hub on which every model is the tiny one. */
export function mockHub(): MockHub {
  const files = new Map(fs.readdirSync(model).map((name) => [name, fs.readFileSync(path.join(model, name))]));
  const listing = [...files].map(([name, data]) => ({ path: name, size: data.length, lfs: { oid: createHash("sha256").update(data).digest("hex") } }));
  let requests = 0;
  const server = http.createServer(({ url = "" }, response) => {
    requests++;
    const data = files.get(path.basename(url));
    if (!data) response.end(JSON.stringify(url.includes("/tree/") ? listing : { sha: "0".repeat(40) }));
    else if (!url.endsWith(".safetensors")) response.end(data);
    else {
      response.write(data.subarray(0, data.length / 2));
      server.once("finish", () => response.end(data.subarray(data.length / 2)));
    }
  });
  const listening = once(server.listen(0, "127.0.0.1"), "listening");
  const variables = listening.then(() => ({ HF_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }));
  after(() => server.close().closeAllConnections());
  return { variables, requests: () => requests, finish: () => server.emit("finish") };
}
