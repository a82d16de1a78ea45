package lsp

import "go.lsp.dev/protocol"

// inquiryArea answers questions about an expression: hover, and the requests that are widl's own.
var inquiryArea = area{
	calls: map[string]route{
		protocol.MethodTextDocumentHover: call((*request).hover),
	},
	advertise: func(_ *client, capabilities *protocol.ServerCapabilities) {
		capabilities.HoverProvider = protocol.Boolean(true)
	},
}
