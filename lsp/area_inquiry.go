package lsp

import "go.lsp.dev/protocol"

// inquiryArea answers questions about an expression: hover, and the requests that are widl's own.
var inquiryArea = area{
	calls: map[string]route{
		protocol.MethodTextDocumentHover: call((*request).hover),
		"widl/explain":                   call((*request).explainText),
		"widl/realizations":              call((*request).rankRealizations),
		"widl/samples":                   call((*request).drawSamples),
		"widl/status":                    call((*request).modelStatus),
		"widl/structure":                 call((*request).diagramStructure),
		"widl/subject":                   call((*request).subjectAt),
	},
	advertise: func(_ *client, capabilities *protocol.ServerCapabilities) {
		capabilities.HoverProvider = protocol.Boolean(true)
	},
}
