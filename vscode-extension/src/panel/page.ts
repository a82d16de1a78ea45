import { randomBytes } from "node:crypto";

/** The webview's empty page. The arguments are encoded URIs; nothing of the user's goes in here. */
export function page(script: string, stylesheet: string): string {
  const nonce = randomBytes(18).toString("base64");
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>WIDL Preview</title>
<link rel="stylesheet" nonce="${nonce}" href="${stylesheet}">
</head>
<body><script nonce="${nonce}" src="${script}"></script></body>
</html>`;
}
