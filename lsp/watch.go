package lsp

import (
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/widl-lang/widl/internal/workspace/config"
)

func (s *server) watchFiles() {
	const method = protocol.MethodWorkspaceDidChangeWatchedFiles
	options, err := protocol.Marshal(&protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{
		{GlobPattern: protocol.Pattern("**/*.{widl,widl.toml,arpa,arpa.gz,wlm}")},
		{GlobPattern: protocol.Pattern("**/{" + config.FileName + ",.gitignore}")},
		// A folder that is moved or deleted gives one event, under its own name.
		{GlobPattern: protocol.Pattern("**/*"), Kind: protocol.WatchKindCreate | protocol.WatchKindDelete},
	}})
	if err == nil {
		params := &protocol.RegistrationParams{Registrations: []protocol.Registration{{ID: method, Method: method, RegisterOptions: options}}}
		_, err = s.conn.Call(s.background, protocol.MethodClientRegisterCapability, params, nil)
	}
	if err != nil && s.background.Err() == nil {
		s.log.Printf("cannot watch files: %v", err)
	}
}

// fileOperationsFor asks for the operations that a client can report, and is nil if there are none.
func fileOperationsFor(declared protocol.FileOperationClientCapabilities) *protocol.FileOperationOptions {
	var options *protocol.FileOperationOptions
	all := func(supported *bool) (registration protocol.FileOperationRegistrationOptions) {
		if orZero(supported) {
			options = &protocol.FileOperationOptions{}
			registration.Filters = []protocol.FileOperationFilter{{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**/*"}}}
		}
		return registration
	}
	created, deleted, renamed, renaming := all(declared.DidCreate), all(declared.DidDelete), all(declared.DidRename), all(declared.WillRename)
	if options != nil {
		options.DidCreate, options.DidDelete, options.DidRename, options.WillRename = created, deleted, renamed, renaming
	}
	return options
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) error {
	return diskChanged(s, params.Changes, func(event protocol.FileEvent) uri.URI { return event.URI })
}

func (s *server) didCreateFiles(params *protocol.CreateFilesParams) error {
	return diskChanged(s, params.Files, func(file protocol.FileCreate) uri.URI { return uri.URI(file.URI) })
}

func (s *server) didDeleteFiles(params *protocol.DeleteFilesParams) error {
	return diskChanged(s, params.Files, func(file protocol.FileDelete) uri.URI { return uri.URI(file.URI) })
}

// didRenameFiles leaves open documents alone: the editor closes each and opens it under its new name.
func (s *server) didRenameFiles(params *protocol.RenameFilesParams) error {
	return diskChanged(s, params.Files, func(file protocol.FileRename) uri.URI { return uri.URI(file.OldURI) })
}

func diskChanged[E any](s *server, events []E, address func(E) uri.URI) (fault error) {
	paths := make([]string, 0, len(events))
	for _, event := range events {
		if path, err := pathOf(address(event)); err != nil {
			fault = err
		} else {
			paths = append(paths, path)
		}
	}
	s.session.DiskChanged(paths...)
	return fault
}

func initialFolders(params *protocol.InitializeParams) []string {
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // some editors send nothing else
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	return foldersOnDisk(folders)
}

func (s *server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	s.session.ChangeFolders(foldersOnDisk(params.Event.Added), foldersOnDisk(params.Event.Removed))
	s.session.DiskChanged()
	return nil
}

func foldersOnDisk(folders []protocol.WorkspaceFolder) (paths []string) {
	for _, folder := range folders {
		if path, err := pathOf(folder.URI); err == nil && filepath.IsAbs(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
