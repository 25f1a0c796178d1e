package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"obtype/kernel/setup"
	"obtype/runtime/stdlib"
)

const (
	distribution = "obtype-" + setup.Version
	metadata     = `Metadata-Version: 2.1
Name: obtype
Version: ` + setup.Version + `
Summary: A Jupyter kernel that draws Python's object model
License: MIT AND PSF-2.0 AND BSD-3-Clause AND Apache-2.0
Classifier: Framework :: Jupyter
Provides-Extra: lab
Requires-Dist: jupyterlab; extra == "lab"
`
)

// wheel packs the program as a script, and the library and the kernelspecs as data, so that
// installing it also registers the kernels with the environment's Jupyter.
func wheel(c contents) (file, error) {
	scripts := "bin"
	if c.isWindows() {
		scripts = "Scripts"
	}
	// Jupyter puts the kernelspec's own directory for {resource_dir}, so no PATH is needed.
	program := "{resource_dir}/../../../../" + scripts + "/" + c.program.name
	data := within("share/obtype/"+stdlib.DirName, c.library...)
	for _, kernel := range []string{setup.KernelName, setup.Py2KernelName} {
		spec, err := setup.Kernelspec(c.kernelspec, kernel, program, nil)
		if err != nil {
			return file{}, err
		}
		for _, name := range slices.Sorted(maps.Keys(spec)) {
			data = append(data, file{name: "share/jupyter/kernels/" + kernel + "/" + name, content: spec[name]})
		}
	}
	description := "Wheel-Version: 1.0\nGenerator: obtype\nRoot-Is-Purelib: false\n"
	for _, tag := range wheelTags[c.target] {
		description += "Tag: py3-none-" + tag + "\n"
	}
	const info = distribution + ".dist-info"
	files := slices.Concat(
		within(distribution+".data/scripts", c.program),
		within(distribution+".data/data", data...),
		within(info+"/licenses", c.licences...),
		within(info, file{name: "METADATA", content: []byte(metadata)}, file{name: "WHEEL", content: []byte(description)}),
	)
	name := distribution + "-py3-none-" + strings.Join(wheelTags[c.target], ".") + ".whl"
	return zipped(name, append(files, record(info+"/RECORD", files)))
}

// record lists a wheel's files with their digests.
func record(name string, files []file) file {
	var lines []byte
	for _, f := range files {
		digest := sha256.Sum256(f.content)
		lines = fmt.Appendf(lines, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(digest[:]), len(f.content))
	}
	return file{name: name, content: fmt.Appendf(lines, "%s,,\n", name)}
}
