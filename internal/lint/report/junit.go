package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
)

// JUnit reports XML with a suite for each file. Its cases are the file's findings and passed expectations,
// or else one that stands for the clean file. A hint is a case that passes. A failure of the run is an error.
type JUnit struct{}

type junitTotals struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitTotals
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitFailure `xml:"failure"`
	Error   *junitFailure `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// Report implements [Reporter].
func (JUnit) Report(w io.Writer, run Run) error {
	all := junitSuites{junitTotals: junitTotals{Name: "widl"}}
	if count := len(run.Failures); count > 0 {
		suite := junitSuite{junitTotals: junitTotals{Name: RuleFailure, Tests: count, Errors: count}}
		for _, f := range run.Failures {
			message := display.Printable(f.Message)
			suite.Cases = append(suite.Cases, junitCase{
				Name: message, Class: RuleFailure, File: display.Printable(filepath.ToSlash(f.File)), Line: f.Line, Error: &junitFailure{message, RuleFailure, message},
			})
		}
		all.Suites, all.Tests, all.Errors = []junitSuite{suite}, count, count
	}
	for _, file := range run.Files {
		suite := newJUnitSuite(file)
		all.Suites = append(all.Suites, suite)
		all.Tests += suite.Tests
		all.Failures += suite.Failures
	}
	document, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, xml.Header+terminal.Inert(string(document)))
	return err
}

func newJUnitSuite(file File) junitSuite {
	name := display.Printable(filepath.ToSlash(file.Name))
	suite := junitSuite{junitTotals: junitTotals{Name: name}}
	repeats := map[string]int{}
	add := func(c junitCase) {
		// Readers merge cases of one name.
		if repeats[c.Name]++; repeats[c.Name] > 1 {
			c.Name += fmt.Sprintf(" (%d)", repeats[c.Name])
		}
		c.Name, c.Class, c.File = display.Printable(c.Name), name, name
		suite.Cases = append(suite.Cases, c)
		suite.Tests++
	}
	for _, f := range file.Findings {
		c := junitCase{Name: f.Case, Line: f.Start.Line}
		if c.Name == "" {
			c.Name = fmt.Sprintf("%s at %d:%d", f.Rule, f.Start.Line, f.Start.Column)
		}
		if f.Severity == analysis.Hint {
			c.Output = f.placed(name)
		} else {
			c.Failure = &junitFailure{display.Printable(f.Message), f.Rule, f.placed(name)}
			suite.Failures++
		}
		add(c)
	}
	for _, passed := range file.Passed {
		add(junitCase{Name: passed.Name, Line: passed.Line})
	}
	if suite.Tests == 0 {
		add(junitCase{Name: "no problems"})
	}
	return suite
}
