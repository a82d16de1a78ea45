package lsp

import (
	"maps"
	"strings"

	"go.lsp.dev/protocol"
)

// An area is a group of features: the messages that it handles, and how it tells the client so.
type area struct {
	calls, notifications map[string]route
	advertise            func(*client, *protocol.ServerCapabilities)
}

var (
	areas                = []*area{&documentsArea, &navigationArea, &editingArea, &previewsArea, &inquiryArea}
	calls, notifications = routesOf(areas)
)

func routesOf(areas []*area) (calls, notifications map[string]route) {
	calls, notifications = map[string]route{}, map[string]route{}
	for _, a := range areas {
		maps.Copy(calls, a.calls)
		maps.Copy(notifications, a.notifications)
	}
	return calls, notifications
}

// optional reports whether a notification is dropped with no line in the log, because editors send it unasked.
func optional(method string) bool {
	return strings.HasPrefix(method, "$/")
}
