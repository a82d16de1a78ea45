// Package library holds the commands that look after a folder of .widl files.
package library

// Commands lists them.
type Commands struct {
	Init    initCommand    `cmd:"" help:"Start a library: write a widl.toml and a first file."`
	Import  importCommand  `cmd:"" help:"Start a library from templates in the notation of hassil, Tracery or JSGF."`
	Lint    lintCommand    `cmd:"" help:"Check files for mistakes, and fix them."`
	Fmt     fmtCommand     `cmd:"" help:"Rewrite files in the standard layout."`
	Test    testCommand    `cmd:"" help:"Check the expect lines of files."`
	Explain explainCommand `cmd:"" help:"Describe a rule of the linter, or list them all."`
}

// TuneCommands go under `widl tune`.
type TuneCommands struct {
	Library tuneLibraryCommand `cmd:"" default:"withargs" help:"Make the \"expect … best\" lines of files hold. \"widl tune PATH…\" does the same."`
}
