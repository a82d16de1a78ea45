//go:build notables

package inflect

// tableText leaves the rules on their own, so that internal/dev/inflections can find what they get wrong.
func tableText(string) string { return "" }
