// Package winapi lets the library be imported on Windows. It reads constants from
// _winapi, msvcrt and _overlapped as it loads; their functions refuse to be called.
package winapi
