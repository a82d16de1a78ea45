package cli

import "github.com/alecthomas/kong"

// experiments makes each subcommand of eval afresh, as a struct with one field that is tagged as a command.
var experiments []func() any

// registerExperiment adds the commands that are the fields of G to eval.
func registerExperiment[G any]() { experiments = append(experiments, func() any { return new(G) }) }

func init() {
	commands = append(commands, func() kong.Option {
		var group struct{ kong.Plugins }
		for _, experiment := range experiments {
			group.Plugins = append(group.Plugins, experiment())
		}
		return kong.DynamicCommand("eval", "Run an experiment of the thesis on your own data.", "", &group)
	})
}
