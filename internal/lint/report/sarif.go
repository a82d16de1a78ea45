package report

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/system/version"
	"github.com/widl-lang/widl/internal/text/terminal"
)

// SARIF reports a log in the Static Analysis Results Interchange Format, version 2.1.0.
type SARIF struct{}

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

var sarifLevels = map[analysis.Severity]string{analysis.Error: "error", analysis.Warning: "warning", analysis.Hint: "note"}

type object = map[string]any

// Report implements [Reporter]. The log describes the rules that it has results for.
func (SARIF) Report(w io.Writer, run Run) error {
	rules, results, ruleIndex := []object{}, []object{}, map[string]int{}
	for _, file := range run.Files {
		for _, f := range file.Findings {
			if _, listed := ruleIndex[f.Rule]; !listed {
				ruleIndex[f.Rule] = len(rules)
				rules = append(rules, sarifRule(f.Rule))
			}
			results = append(results, sarifResult(file.Name, f, ruleIndex[f.Rule]))
		}
	}
	// An empty list would say that nothing is wrong (section 3.14.23).
	if len(run.Files) == 0 && len(run.Failures) > 0 {
		results = nil
	}
	return terminal.WriteJSON(w, object{
		"$schema": sarifSchema,
		"version": "2.1.0",
		"runs": []object{{
			"tool":             object{"driver": object{"name": "widl", "version": version.String(), "rules": rules}},
			"columnKind":       "unicodeCodePoints",
			"newlineSequences": []string{"\r\n", "\n", "\r"},
			"results":          results,
			"invocations":      []object{sarifInvocation(run.Failures)},
		}},
	})
}

// sarifInvocation says whether the tool did its job, whatever it found (section 3.20.14).
func sarifInvocation(failures []Failure) object {
	notifications := []object{}
	for _, failure := range failures {
		notification := object{"level": "error", "message": sarifMessage(failure.Message)}
		if failure.File != "" {
			notification["locations"] = []object{sarifLocation(failure.File, object{"startLine": max(failure.Line, 1)})}
		}
		notifications = append(notifications, notification)
	}
	return object{"executionSuccessful": len(failures) == 0, "toolExecutionNotifications": notifications}
}

func sarifResult(name string, f Finding, ruleIndex int) object {
	message := f.Message
	if f.Fix != nil {
		message += "\nfix: " + f.Fix.Title
	}
	region := object{"startLine": f.Start.Line, "startColumn": f.Start.Column, "endLine": f.End.Line, "endColumn": f.End.Column}
	related := []object{}
	for i, note := range f.Notes {
		location := sarifLocation(note.File, object{"startLine": note.Line})
		location["id"], location["message"] = i, sarifMessage(note.Message)
		related = append(related, location)
	}
	return object{
		"ruleId": f.Rule, "ruleIndex": ruleIndex, "level": sarifLevels[f.Severity], "message": sarifMessage(message),
		"locations": []object{sarifLocation(name, region)}, "relatedLocations": related,
	}
}

func sarifLocation(name string, region object) object {
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(name))}
	if filepath.IsAbs(name) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return object{"physicalLocation": object{"artifactLocation": object{"uri": uri.String()}, "region": region}}
}

var (
	sarifBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	sarifBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

// sarifMessage keeps a text from being read as a placeholder (section 3.11.5) or a link (3.11.6).
func sarifMessage(text string) object {
	if strings.Contains(text, "](") {
		text = sarifBrackets.Replace(text)
	}
	return object{"text": sarifBraces.Replace(text)}
}

// sarifRule describes a rule of the linter or of expectations.
func sarifRule(name string) object {
	rule := lint.Lookup(name)
	if rule == nil {
		summary := sarifMessage(expect.Summary(name))
		return object{
			"id": name, "shortDescription": summary, "fullDescription": summary, "help": summary,
			"defaultConfiguration": object{"level": sarifLevels[analysis.Error]},
		}
	}
	configuration := object{"enabled": false}
	if rule.Level != lint.Off {
		configuration = object{"level": sarifLevels[rule.Level.Severity()]}
	}
	advice := strings.TrimSpace(rule.Reason + "\n\n" + rule.Fix)
	help := sarifMessage(advice)
	help["markdown"] = sarifBraces.Replace(fmt.Sprintf("%s\n\nBad:\n\n```\n%s\n```\n\nGood:\n\n```\n%s\n```",
		advice, strings.TrimSpace(rule.Bad), strings.TrimSpace(rule.Good)))
	return object{
		"id": name, "shortDescription": sarifMessage(rule.Summary), "fullDescription": sarifMessage(rule.Reason), "help": help,
		"defaultConfiguration": configuration,
	}
}
