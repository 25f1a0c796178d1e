// Command obtype is a Jupyter kernel that runs Python and draws its object model.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"obtype/kernel/setup"
	"obtype/kernel/stack"
)

// An exitStatus ends the process with no further message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	stack.Reserve()
	log.SetFlags(0)
	log.SetPrefix("obtype: ")
	root := rootCommand()
	root.SetArgs(implyCommand(root, os.Args[1:]))
	err := root.Execute()
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	} else if err != nil {
		log.Fatal(err)
	}
}

// rootCommand sets none of cobra's templates. They find methods by name, so the linker
// would keep every method of every type, and each kernel would load a megabyte more.
func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting, cobra.MousetrapHelpText = false, ""
	root := &cobra.Command{
		Use:           "obtype",
		Long:          "A Jupyter kernel that runs Python and draws its object model.\nStart with `obtype lab`.",
		SilenceErrors: true, SilenceUsage: true, CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	version := root.Flags().Bool("version", false, "Show the version.")
	root.RunE = func(*cobra.Command, []string) error {
		if !*version {
			return pflag.ErrHelp
		}
		fmt.Println("obtype", setup.Version, "(Python 3.12 and 2.7)")
		return nil
	}
	root.AddCommand(labCommand(), installCommand(), uninstallCommand(), runCommand(), promptCommand(), kernelCommand(), courseCommand())
	return root
}

// implyCommand makes the prompt the default, and lets obtype stand in for python, since that is
// how programs call sys.executable.
func implyCommand(root *cobra.Command, args []string) []string {
	if len(args) == 0 || strings.HasPrefix(args[0], "--python") {
		return append([]string{"prompt"}, args...)
	}
	if args[0] == "-h" || strings.HasPrefix(args[0], "--") ||
		slices.ContainsFunc(root.Commands(), func(command *cobra.Command) bool { return command.Name() == args[0] }) {
		return args
	}
	if _, err := os.Stat(args[0]); err == nil || strings.HasPrefix(args[0], "-") || filepath.Ext(args[0]) != "" {
		return append([]string{"run"}, args...)
	}
	return args
}

// passThrough has a command take its own flags from the start of its arguments only.
// All from the first word that is none of them go to run, whatever they look like.
func passThrough(command *cobra.Command, run func(rest []string) error) {
	command.DisableFlagParsing = true
	command.RunE = func(_ *cobra.Command, args []string) error {
		flags, own := command.Flags(), 0
		for own < len(args) && wordsOfFlag(flags, args[own]) > 0 {
			own = min(own+wordsOfFlag(flags, args[own]), len(args))
		}
		if err := parseFlags(flags, args[:own]); err != nil {
			return err
		}
		return run(args[own:])
	}
}

// wordsOfFlag counts the arguments of the flag that starts at word, or is zero if it is none of flags.
func wordsOfFlag(flags *pflag.FlagSet, word string) int {
	var flag *pflag.Flag
	hasValue := len(word) > 2
	if long, isLong := strings.CutPrefix(word, "--"); isLong {
		long, _, hasValue = strings.Cut(long, "=")
		flag = flags.Lookup(long)
	} else if len(word) >= 2 && word[0] == '-' {
		flag = flags.ShorthandLookup(word[1:2])
	}
	switch {
	case flag == nil:
		return 0
	case hasValue || flag.NoOptDefVal != "":
		return 1
	}
	return 2
}

// parseFlags reads arguments that must all be flags.
func parseFlags(flags *pflag.FlagSet, args []string) error {
	if err := flags.Parse(args); err != nil {
		return err
	}
	switch {
	case flags.Changed("help"):
		return pflag.ErrHelp
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %s", flags.Arg(0))
	}
	return nil
}
