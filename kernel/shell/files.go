package shell

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"obtype/kernel/atomicfile"
	"obtype/magics"
	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/source"
	"obtype/runtime/syntax"
	"obtype/runtime/types/exceptions"
	"obtype/runtime/vm"
)

func fileMagics() []*magics.Magic {
	writeFile := magics.Magic{
		Name: "writefile", Summary: "Save the rest of the cell in a file.",
		Usage:   []string{"%%writefile FILE", "%%writefile -a FILE    (add to its end)"},
		Example: "%%writefile shapes.py\nclass Shape: pass", Cell: handle((*host).writeFile),
	}
	file := writeFile
	file.Name, file.Summary = "file", "The same as %%writefile."
	return []*magics.Magic{&writeFile, &file, {
		Name: "run", Summary: "Run a script, and keep the names that it defines.",
		Usage: []string{"%run FILE [ARG...]", "%run -i FILE [ARG...]    (let it see the notebook's names)"},
		Line:  handle((*host).runFile),
	}, {
		Name: "cd", Summary: "Change the working directory.",
		Usage: []string{"%cd DIR", "%cd -    (go back)", "%cd      (go home)"}, Line: handle((*host).changeDir),
	}, {
		Name: "pwd", Summary: "Return the working directory.", Usage: []string{"%pwd"}, Line: handle((*host).workingDir),
	}}
}

// takesFiles lists the magics whose arguments complete as paths.
var takesFiles = []string{"writefile", "file", "run", "cd"}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}

func (h *host) fileError(err error, path string) error {
	return exceptions.FromOS(h.t, err, codec.FSDecode(h.t, path))
}

func (h *host) writeFile(c *magics.Call) error {
	words, err := h.words(c.Args)
	if err != nil {
		return err
	}
	words, adding := cutFlag(words, "-a", "--append")
	if len(words) != 1 || strings.HasPrefix(words[0], "-") {
		return magics.UsageError("Type %%writefile FILE, or %%writefile -a FILE, with quotes around a name that has spaces.")
	}
	path, content := expandHome(words[0]), []byte(c.Body)
	if c.Body != "" && !strings.HasSuffix(c.Body, "\n") {
		content = append(content, '\n')
	}
	verb := "Writing"
	if _, err := os.Stat(path); err == nil && adding {
		verb = "Appending to"
	} else if err == nil {
		verb = "Overwriting"
	}
	if adding {
		err = appendTo(path, content)
	} else {
		err = atomicfile.Write(path, content, 0o644)
	}
	if err != nil {
		return h.fileError(err, path)
	}
	h.printf("%s %s\n", verb, path)
	return nil
}

func appendTo(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

func (h *host) changeDir(c *magics.Call) error {
	words, err := h.words(c.Args)
	if err != nil {
		return err
	}
	dir := strings.Join(words, " ")
	switch {
	case dir == "":
		dir = "~"
	case dir == "-" && h.lastDir == "":
		return magics.UsageError("There is no earlier directory to go back to.")
	case dir == "-":
		dir = h.lastDir
	}
	before, _ := os.Getwd() // it may have been deleted
	if err := os.Chdir(expandHome(dir)); err != nil {
		return h.fileError(err, dir)
	}
	h.lastDir = before
	dir, err = os.Getwd()
	h.printf("%s\n", dir)
	return exceptions.FromOS(h.t, err)
}

func (h *host) workingDir(*magics.Call) error {
	dir, err := os.Getwd()
	h.result = codec.FSDecode(h.t, dir)
	return exceptions.FromOS(h.t, err)
}

func (h *host) runFile(c *magics.Call) error {
	words, err := h.words(c.Args)
	if err != nil {
		return err
	}
	words, shared := cutFlag(words, "-i")
	if len(words) == 0 || strings.HasPrefix(words[0], "-") {
		return magics.UsageError("Type %run FILE [ARG...], or %run -i FILE [ARG...].")
	}
	path := expandHome(words[0])
	if filepath.Ext(path) == ".ipynb" {
		return magics.UsageError("%run takes a Python script. To run a notebook, use the command `obtype run`.")
	}
	if _, err := os.Stat(path); err != nil && filepath.Ext(path) == "" {
		path += ".py"
	}
	code, err := h.compileFile(path)
	if err != nil {
		return err
	}
	t, globals := h.t, h.in.Globals()
	defer h.posingAsScript(code.Filename, words)()
	namespace := globals
	if !shared {
		main := t.NewModule("__main__")
		namespace = main.Dict()
		namespace.SetStr(t.Name(object.NameBuiltins), t.Modules.GetString("builtins").Or(t.Builtins.Value()))
		defer rebind(t, t.Modules, "__main__", main.Value())()
		defer keepNames(globals, namespace)
	}
	defer rebind(t, namespace, "__file__", code.FilenameStr.Value())()
	if _, err = vm.Eval(t, code, namespace, namespace.Value(), nil); t.Matches(err, object.SystemExit) {
		if status, _ := t.GetAttrString(err.(*object.Exception).Value(), "code"); status.IsNone() || status.Is(t.Int(0)) || status.IsFalse() {
			return nil
		}
	}
	return err
}

func (h *host) compileFile(path string) (*object.Code, error) {
	content, err := os.ReadFile(path)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, h.fileError(err, path)
	}
	name := codec.FSDecode(h.t, path).Str().S
	text, err := source.Decode(h.t, content, name)
	if err != nil {
		return nil, err
	}
	return source.Compile(h.t, text, name, syntax.Exec)
}

// posingAsScript sets sys.argv and sys.path as they are for a script.
func (h *host) posingAsScript(path string, args []string) (undo func()) {
	t := h.t
	argv := t.NewList(nil)
	for _, arg := range args {
		argv.Append(t.Str(arg))
	}
	restoreArgv := rebind(t, t.Sys, "argv", argv.Value())
	search, dir := t.Sys.GetString("path"), t.Str(filepath.Dir(path))
	if search.Kind() != object.KindList {
		return restoreArgv
	}
	list := search.List()
	list.Items = slices.Insert(list.Items, 0, dir)
	return func() {
		restoreArgv()
		list.Items = slices.DeleteFunc(list.Items, dir.Is)
	}
}

// rebind binds a name until undo is called.
func rebind(t *object.Thread, namespace *object.Dict, name string, value object.Value) (undo func()) {
	key := t.Intern(name)
	before := namespace.GetStr(key)
	namespace.SetStr(key, value)
	return func() {
		if before.IsNil() {
			namespace.DeleteStr(key)
		} else {
			namespace.SetStr(key, before)
		}
	}
}

func keepNames(globals, script *object.Dict) {
	for name, value := range script.All {
		if isOwnName(name) {
			globals.SetStr(name.Str(), value)
		}
	}
}
