package cli

import "fmt"

func init() { register[versionCommand]("version", "Print the version.") }

type versionCommand struct{}

func (versionCommand) Run(s *session) error {
	_, err := fmt.Fprintln(s.out, versionLine())
	return err
}
