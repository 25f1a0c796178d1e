// Package winapi is as much of _winapi, msvcrt and _overlapped as the library
// needs on Windows to load, and to start programs with subprocess.
package winapi
