package posix

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"obtype/runtime/fd"
	"obtype/runtime/object"
)

const (
	moduleName         = "nt"
	platformStatFields = " st_file_attributes st_reparse_tag"
	directoryOnly      = 0
)

func definePlatform(d definer) {
	// Files are always binary, and never inherited.
	d.constants(map[string]int{"O_BINARY": 0, "O_TEXT": 0, "O_NOINHERIT": 0, "O_TEMPORARY": fd.Temporary})
	d.add("_getfullpathname(path, /)", "Return the absolute form of a path.", func(c *call) object.Value {
		var full string
		onPath(func(path string) (err error) { full, err = filepath.Abs(path); return err })(c)
		return c.named(full)
	})
	d.add("_path_splitroot(/, path)", "Separate the drive and root of a path from the rest.", func(c *call) object.Value {
		path := c.path(0, "path")
		end := len(filepath.VolumeName(path))
		if end < len(path) && os.IsPathSeparator(path[end]) {
			end++
		}
		return c.t.Tuple(c.named(path[:end]), c.named(path[end:]))
	})
}

// rename, unlike replace, refuses a name that is taken.
func rename(from, to string) error {
	if existing, err := os.Lstat(to); err == nil {
		if source, err := os.Lstat(from); err == nil && !os.SameFile(source, existing) {
			return fs.ErrExist
		}
	}
	return os.Rename(from, to)
}

func mayAccess(path string, mode int) bool {
	const write = 2
	info, err := os.Stat(path)
	return err == nil && (mode&write == 0 || info.IsDir() || info.Mode()&0o200 != 0)
}

func shellCommand(line string) *exec.Cmd {
	command := exec.Command("cmd.exe")
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: "cmd.exe /c " + line}
	return command
}

func waitStatus(state *os.ProcessState) int { return state.ExitCode() }
