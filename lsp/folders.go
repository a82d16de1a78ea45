package lsp

import (
	"path/filepath"

	"go.lsp.dev/protocol"
)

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
