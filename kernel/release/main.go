// Command release builds an archive and a Python wheel of obtype for each platform. Each holds the
// program and the library of an installed CPython 3.12. Run it at the top of the repository.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"obtype/kernel/setup"
)

// wheelTags gives the wheel's platform tags for each target. The program is static, so on Linux
// any C library will do.
var wheelTags = map[string][]string{
	"linux/amd64":   {"manylinux_2_17_x86_64", "musllinux_1_1_x86_64"},
	"linux/arm64":   {"manylinux_2_17_aarch64", "musllinux_1_1_aarch64"},
	"darwin/amd64":  {"macosx_12_0_x86_64"},
	"darwin/arm64":  {"macosx_12_0_arm64"},
	"windows/amd64": {"win_amd64"},
	"windows/arm64": {"win_arm64"},
}

// A file is a member of a package.
type file struct {
	name       string
	content    []byte
	executable bool
}

// within returns the files, moved into a directory.
func within(dir string, files ...file) []file {
	moved := slices.Clone(files)
	for i := range moved {
		moved[i].name = dir + "/" + moved[i].name
	}
	return moved
}

// contents is what goes into the packages of one target.
type contents struct {
	target     string
	program    file
	library    []file
	licences   []file
	kernelspec []byte
}

func (c contents) isWindows() bool { return strings.HasPrefix(c.target, "windows/") }

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	out := flag.String("o", "dist", "the `directory` to write to")
	targets := flag.String("targets", strings.Join(slices.Sorted(maps.Keys(wheelTags)), ","), "the platforms to build for")
	flag.Parse()
	if err := release(*out, strings.Split(*targets, ",")); err != nil {
		log.Fatal(err)
	}
}

func release(out string, targets []string) error {
	kernelspec, err := os.ReadFile("kernel.json")
	if err != nil {
		return fmt.Errorf("run this at the top of the repository: %w", err)
	}
	library, err := readLibrary()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	for _, target := range targets {
		if wheelTags[target] == nil {
			return fmt.Errorf("%q is not one of %s", target, slices.Sorted(maps.Keys(wheelTags)))
		}
		c := contents{target: target, library: library, kernelspec: kernelspec}
		if c.program, err = build(c); err != nil {
			return err
		}
		if c.licences, err = licences(target); err != nil {
			return err
		}
		for _, pack := range []func(contents) (file, error){archive, wheel} {
			packed, err := pack(c)
			if err != nil {
				return err
			}
			path := filepath.Join(out, packed.name)
			if err := os.WriteFile(path, packed.content, 0o644); err != nil {
				return err
			}
			fmt.Println(path)
		}
	}
	return nil
}

func readLibrary() ([]file, error) {
	dir, err := setup.Library(context.Background(), os.Stderr)
	if err != nil {
		return nil, err
	}
	var files []file
	err = setup.LibraryFiles(dir, func(name string, content []byte) error {
		files = append(files, file{name: name, content: content})
		return nil
	})
	if err == nil && !slices.ContainsFunc(files, func(f file) bool { return f.name == "LICENSE.txt" }) {
		err = fmt.Errorf("%s has no LICENSE.txt to pass on; set OBTYPE_STDLIB to a library that has", dir)
	}
	return files, err
}

func goCommand(target string, args ...string) ([]byte, error) {
	system, architecture, _ := strings.Cut(target, "/")
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	cmd.Stderr = os.Stderr
	return cmd.Output()
}

func build(c contents) (program file, err error) {
	program = file{name: "obtype", executable: true}
	if c.isWindows() {
		program.name += ".exe"
	}
	dir, err := os.MkdirTemp("", "obtype-release")
	if err != nil {
		return program, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, program.name)
	if _, err := goCommand(c.target, "build", "-trimpath", "-ldflags=-s -w", "-o", path, "."); err != nil {
		return program, fmt.Errorf("building for %s: %w", c.target, err)
	}
	program.content, err = os.ReadFile(path)
	return program, err
}

// licences collects the licence of each module in the program, ours included, and Go's.
func licences(target string) ([]file, error) {
	modules, err := goCommand(target, "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{else}}go {{.Root}}{{end}}", ".")
	if err != nil {
		return nil, err
	}
	var files []file
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(modules)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		for _, name := range []string{"LICENSE", "LICENSE.txt", "LICENSE.md", "COPYING"} {
			if content, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
				files = append(files, file{name: module + "/" + name, content: content})
			}
		}
	}
	return files, nil
}
