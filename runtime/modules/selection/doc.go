// Package selection is the select module. Windows does not have it.
package selection
