package introspect

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"obtype/kernel/cell"
	"obtype/runtime/object"
	"obtype/runtime/stdlib"
)

const keywords = `False None True and as assert async await break case class continue def del elif else except
	finally for from global if import in is lambda match nonlocal not or pass raise return try while with yield`

// Complete returns the ways to go on with Python code at the cursor, and the text before the cursor
// that they replace. Inside a string, that is the string so far.
func (s Scope) Complete(code string, cursor int) (typed string, names []Name, inString bool) {
	text := code[:cursor]
	switch place := cell.PlaceAfter(text); {
	case place.InComment:
		return "", nil, false
	case place.InString:
		return place.StringSoFar, s.keys(text[:len(text)-len(place.StringSoFar)], place.StringSoFar), true
	}
	typed = lastName(text)
	before := text[:len(text)-len(typed)]
	words := strings.Fields(before[strings.LastIndexAny(before, "\n;")+1:])
	switch {
	case len(words) > 0 && (words[0] == "import" || words[0] == "from"):
		names = s.completeImport(words, before)
	case len(words) > 0 && words[len(words)-1] == "def":
		names = s.specialMethods()
	case strings.HasSuffix(before, "."):
		if owner := lastPrimary(before[:len(before)-1]); owner != "" {
			names = s.Names(owner, typed)
		}
		if len(names) == 0 { // such as self.x, in a class that has not been run
			names = mentioned(before+" "+code[cursor:], ".")
		}
	default:
		names = slices.Concat(s.keywordArguments(before), s.Names("", typed), labelled("keyword", strings.Fields(keywords)))
		names = append(names, mentioned(before+" "+code[cursor:], "")...)
	}
	names = slices.DeleteFunc(names, func(n Name) bool {
		return !strings.HasPrefix(n.Text, typed) || typed == "" && strings.HasPrefix(n.Text, "_")
	})
	return typed, sorted(names), false
}

func labelled(kind string, texts []string) (names []Name) {
	for _, text := range texts {
		names = append(names, Name{text, kind})
	}
	return names
}

// mentioned returns the identifiers in code that follow lead, and otherwise follow no dot.
func mentioned(code, lead string) (names []Name) {
	for line := range strings.Lines(code) {
		if at := strings.IndexAny(line, `#"'`); at >= 0 {
			line = line[:at]
		}
		for chain := range strings.FieldsFuncSeq(line, func(r rune) bool { return r != '.' && !isNamePart(r) }) {
			for i, name := range strings.Split(chain, ".") {
				if name != "" && !unicode.IsDigit(rune(name[0])) && (i > 0) == (lead == ".") {
					names = append(names, Name{name, "statement"})
				}
			}
		}
	}
	return names
}

// keys completes the string in d['; before ends with its opening quote.
func (s Scope) keys(before, typed string) (names []Name) {
	owner, isIndex := strings.CutSuffix(strings.TrimRight(before, `"'`), "[")
	if dict := s.guessText(lastPrimary(owner)).value; isIndex && dict.Kind() == object.KindDict {
		for key := range dict.Dict().All {
			if key.Kind() == object.KindStr && strings.HasPrefix(key.Str().S, typed) && !strings.ContainsAny(key.Str().S, "\\\n'\"") {
				names = append(names, Name{key.Str().S, "instance"})
			}
		}
	}
	return sorted(names)
}

func (s Scope) keywordArguments(before string) (names []Name) {
	open := callees(before)
	if lead := strings.TrimSpace(before); len(open) == 0 || !strings.HasSuffix(lead, "(") && !strings.HasSuffix(lead, ",") {
		return nil
	}
	if strings.HasSuffix(strings.TrimSpace(before[:strings.LastIndex(before, open[0]+"(")]), "class") {
		return []Name{{"metaclass=", Parameter}}
	}
	callee, _ := s.Find(open[0])
	parameters, _ := signature(s.T, callee)
	for _, parameter := range parameters[slices.Index(parameters, "/")+1:] {
		if name := parameter[:len(parameter)-len(strings.TrimLeftFunc(parameter, isNamePart))]; name != "" {
			names = append(names, Name{name + "=", Parameter})
		}
	}
	return names
}

// specialMethods returns the names that a class may want to define, taken from types that do.
func (s Scope) specialMethods() []Name {
	names := labelled("function", strings.Fields(
		"__getattr__ __set_name__ __enter__ __exit__ __del__ __next__ __missing__ __post_init__ __mro_entries__ __await__ __aiter__ __anext__ __aenter__ __aexit__"))
	for _, class := range []string{"type", "int", "list", "property"} {
		for _, name := range (Scope{s.T, s.T.Builtins}).Names(class, "__") {
			if name.Kind == "function" {
				names = append(names, name)
			}
		}
	}
	return names
}

// completeImport reads the words of an import statement, up to the name being typed.
func (s Scope) completeImport(words []string, before string) []Name {
	last := words[len(words)-1]
	switch {
	case last == "as":
		return nil
	case words[0] == "from" && len(words) > 2:
		return append(s.exports(words[1]), s.modules(words[1])...)
	case strings.HasSuffix(before, "."):
		return s.modules(strings.TrimSuffix(last[strings.LastIndex(last, ",")+1:], "."))
	case words[0] == "from" && len(words) == 2:
		return []Name{{"import", "keyword"}}
	}
	return s.modules("")
}

// places returns where a module or package of this name could be, less any ".py".
func (s Scope) places(module string) (paths []string) {
	var dirs []string
	if search := s.T.Sys.GetString("path"); search.Kind() == object.KindList {
		for _, dir := range search.List().Items {
			if dir.Kind() == object.KindStr {
				dirs = append(dirs, dir.Str().S)
			}
		}
	}
	if library, err := stdlib.Find(); err == nil { // it joins sys.path only at the first import
		dirs = append(dirs, library)
	}
	for _, dir := range dirs {
		paths = append(paths, filepath.Join(dir, ".", strings.ReplaceAll(module, ".", "/")))
	}
	return paths
}

// modules returns the modules in a package, or at the top if that is "".
func (s Scope) modules(parent string) []Name {
	var found []string
	candidates := object.NativeModuleNames()
	for key := range s.T.Modules.All {
		if key.Kind() == object.KindStr {
			candidates = append(candidates, key.Str().S)
		}
	}
	for _, name := range candidates {
		if at := strings.LastIndex(name, "."); name[:max(at, 0)] == parent {
			found = append(found, name[at+1:])
		}
	}
	for _, dir := range s.places(parent) {
		entries, _ := os.ReadDir(dir) // most places hold no such package
		for _, entry := range entries {
			name, isModule := strings.CutSuffix(entry.Name(), ".py")
			if entry.IsDir() {
				_, err := os.Stat(filepath.Join(dir, name, "__init__.py"))
				isModule = err == nil
			}
			if isModule && name == lastName(name) && !strings.HasPrefix(name, "__") {
				found = append(found, name)
			}
		}
	}
	return labelled("module", found)
}

// exports returns a module's names. If importing it would run Python code, it reads the source.
func (s Scope) exports(name string) (names []Name) {
	if root, _, _ := strings.Cut(name, "."); object.IsNativeModule(root) {
		_, _ = s.T.Import(root) // if it fails there is nothing to offer
	}
	if module := s.T.Modules.GetString(name); module.Kind() == object.KindModule {
		for key, value := range module.Header().Attributes {
			if key.Kind() == object.KindStr {
				names = append(names, Name{key.Str().S, kindOf(value)})
			}
		}
		return names
	}
	for _, path := range s.places(name) {
		for _, file := range []string{path + ".py", filepath.Join(path, "__init__.py")} {
			if source, err := os.ReadFile(file); err == nil {
				return definitions(string(source))
			}
		}
	}
	return nil
}

// definitions returns the names that a module's source binds at its top level, or lists in __all__.
func definitions(source string) (names []Name) {
	for line := range strings.Lines(source) {
		words := strings.FieldsFunc(line, func(r rune) bool { return !isNamePart(r) })
		switch {
		case len(words) == 0 || !strings.HasPrefix(line, words[0]):
		case len(words) > 1 && words[0] == "def":
			names = append(names, Name{words[1], "function"})
		case len(words) > 1 && words[0] == "class":
			names = append(names, Name{words[1], "class"})
		case strings.HasPrefix(line, words[0]+" = "):
			names = append(names, Name{words[0], "instance"})
		}
	}
	if _, rest, found := strings.Cut(source, "\n__all__ = ["); found {
		listed, _, _ := strings.Cut(rest, "]")
		for i, name := range strings.Split(strings.ReplaceAll(listed, `"`, "'"), "'") {
			if i%2 == 1 && name == lastName(name) {
				names = append(names, Name{name, "instance"})
			}
		}
	}
	return names
}
