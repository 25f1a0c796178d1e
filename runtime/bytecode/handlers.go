package bytecode

// Handler is an entry of the exception table. An exception raised at a byte
// offset in [Start, End) cuts the stack to Depth, pushes that offset if Lasti
// is set, pushes the exception, and continues at Target.
type Handler struct {
	Start, End, Target int
	Depth              int
	Lasti              bool
}

// An entry is four big-endian numbers of six bits a byte.
const (
	entryStartBit = 0x80
	continueBit   = 0x40
	digitMask     = 0x3f
)

// Handlers decodes c.ExceptionTable. The ranges ascend and do not overlap.
func (c *Code) Handlers() []Handler {
	var list []Handler
	var fields [4]int
	n := 0
	for _, b := range c.ExceptionTable {
		fields[n] = fields[n]<<6 | int(b&digitMask)
		if b&continueBit != 0 {
			continue
		}
		if n++; n == len(fields) {
			list = append(list, Handler{
				Start: 2 * fields[0], End: 2 * (fields[0] + fields[1]), Target: 2 * fields[2],
				Depth: fields[3] >> 1, Lasti: fields[3]&1 != 0,
			})
			fields, n = [4]int{}, 0
		}
	}
	return list
}

// AppendHandler appends the encoding of h to an exception table.
func AppendHandler(table []byte, h Handler) []byte {
	depth := h.Depth << 1
	if h.Lasti {
		depth |= 1
	}
	first := len(table)
	for _, n := range [...]int{h.Start / 2, (h.End - h.Start) / 2, h.Target / 2, depth} {
		for shift := 24; shift > 0; shift -= 6 {
			if n >= 1<<shift {
				table = append(table, byte(n>>shift)&digitMask|continueBit)
			}
		}
		table = append(table, byte(n)&digitMask)
	}
	table[first] |= entryStartBit
	return table
}
