package exceptions

import (
	"fmt"
	"os"
	"strings"

	"obtype/runtime/object"
)

// The slots of SyntaxError.
const (
	syntaxMsg = iota
	syntaxFilename
	syntaxLine
	syntaxOffset
	syntaxText
	syntaxEndLine
	syntaxEndOffset
)

func defineSyntaxError(b *object.Builder) {
	b.Field("msg", "The message.")
	b.Field("filename", "The file that has the fault.")
	b.Field("lineno", "The line where the fault starts.")
	b.Field("offset", "The column where the fault starts, from 1.")
	b.Field("text", "The source of that line.")
	b.Field("end_lineno", "The line where the fault ends.")
	b.Field("end_offset", "The column where the fault ends.")
	b.Field("print_file_and_line", "Marks an exception that is shown with its source.")
	b.Slots.Init, b.Slots.Str = initSyntaxError, syntaxErrorStr
}

func initSyntaxError(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) error {
	if err := initException(t, self, args, keywords); err != nil {
		return err
	}
	if len(args) > 0 {
		*field(self, syntaxMsg) = args[0]
	}
	if len(args) != 2 {
		return nil
	}
	details, err := t.Items(args[1])
	switch {
	case err != nil:
		return err
	case len(details) < 4:
		return t.Errorf(object.TypeError, "function takes at least 4 arguments (%d given)", len(details))
	case len(details) > 6:
		return t.Errorf(object.TypeError, "function takes at most 6 arguments (%d given)", len(details))
	}
	for slot := syntaxFilename; slot <= syntaxEndOffset; slot++ {
		*field(self, slot) = object.Args(details).Opt(slot - syntaxFilename)
	}
	if len(details) == 5 {
		return t.Errorf(object.TypeError, "end_offset must be provided when end_lineno is provided")
	}
	return nil
}

func syntaxErrorStr(t *object.Thread, self object.Value) (object.Value, error) {
	var place []string
	if file := *field(self, syntaxFilename); file.Kind() == object.KindStr {
		path := file.Str().S
		place = append(place, path[strings.LastIndexByte(path, os.PathSeparator)+1:])
	}
	if line := *field(self, syntaxLine); line.Exact() == object.KindInt {
		n, fits := line.Small()
		if !fits {
			n = -1
		}
		place = append(place, fmt.Sprint("line ", n))
	}
	message, err := strOf(t, field(self, syntaxMsg).Or(object.None))
	if err != nil || place == nil {
		return message, err
	}
	return t.Str(message.Str().S + " (" + strings.Join(place, ", ") + ")"), nil
}
