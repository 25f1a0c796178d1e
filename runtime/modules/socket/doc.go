// Package socket is the _socket module, for Unix, IPv4 and IPv6 sockets. Windows does not have it.
package socket
