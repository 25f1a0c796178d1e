package codec

//go:generate python3.12 generate.py

import (
	_ "embed"
	"encoding/binary"
	"sort"
	"sync"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// words is a table of little-endian 16-bit numbers.
type words string

func (w words) at(i int) int { return int(w[2*i]) | int(w[2*i+1])<<8 }

// The tables are CPython's, which differ from the web's in thousands of codes.
// Each has the character of every two-byte code, or zero, and then pairs of a
// character and its code where reading that backwards would be wrong.
var (
	//go:embed tables/gb2312.bin
	gb2312 words
	//go:embed tables/gbk.bin
	gbk words
	//go:embed tables/gb18030.bin
	gb18030 words
	//go:embed tables/big5.bin
	big5 words
	//go:embed tables/cp950.bin
	cp950 words
	// fourByteRuns pairs the number of a four-byte code with its character, where each run of consecutive ones starts.
	//go:embed tables/gb18030_runs.bin
	fourByteRuns words
)

const (
	firstLead, leadCount   = 0x81, 126
	firstTrail, trailCount = 0x40, 191
	// The four-byte codes of GB 18030 are numbered: first for the basic plane, and after a gap for the rest.
	basicCodes, firstSupplementary = 39420, 189000

	illegalSequence = "illegal multibyte sequence"
)

// Multibyte is an encoding with one byte for ASCII, and two or four for other characters.
type Multibyte struct {
	name  string
	table *words

	invertOnce sync.Once
	codes      *[0x10000]uint16
}

var multibyteCodecs = [...]Multibyte{
	{name: "gb2312", table: &gb2312}, {name: "gbk", table: &gbk}, {name: "gb18030", table: &gb18030},
	{name: "big5", table: &big5}, {name: "cp950", table: &cp950},
}

// Chinese returns the codec with exactly this name, or nil.
func Chinese(name string) *Multibyte {
	for i := range multibyteCodecs {
		if multibyteCodecs[i].name == name {
			return &multibyteCodecs[i]
		}
	}
	return nil
}

func (m *Multibyte) hasFourBytes() bool { return m.table == &gb18030 }

func (m *Multibyte) invert() {
	m.codes = new([0x10000]uint16)
	for i := range leadCount * trailCount {
		m.codes[m.table.at(i)] = uint16((firstLead+i/trailCount)<<8 | (firstTrail + i%trailCount))
	}
	for i := leadCount * trailCount; i < len(*m.table)/2; i += 2 {
		m.codes[m.table.at(i)] = uint16(m.table.at(i + 1))
	}
}

// alongRun converts n from one column of fourByteRuns to the other.
func alongRun(n, column int) int {
	run := sort.Search(len(fourByteRuns)/4, func(i int) bool { return fourByteRuns.at(2*i+column) > n }) - 1
	return fourByteRuns.at(2*run+1-column) + n - fourByteRuns.at(2*run+column)
}

// Encode implements Codec.
func (m *Multibyte) Encode(t *object.Thread, s *object.Str, errors string) (string, error) {
	if s.IsASCII() {
		return s.S, nil
	}
	m.invertOnce.Do(m.invert)
	e := encoding{name: m.name, reason: illegalSequence, singly: true, put: m.put}
	return e.run(t, text.Uninitialized(len(s.S))[:0], s, errors)
}

func (m *Multibyte) put(out []byte, s string) ([]byte, string, error) {
	for at := 0; at < len(s); {
		if c := s[at]; c < 0x80 {
			out, at = append(out, c), at+1
			continue
		}
		r, width := text.DecodeWide(s, at)
		switch {
		case r <= 0xFFFF && m.codes[r] != 0:
			out = binary.BigEndian.AppendUint16(out, m.codes[r])
		case !m.hasFourBytes() || text.IsSurrogate(r):
			return out, s[at:], nil
		default:
			out = appendFourBytes(out, r)
		}
		at += width
	}
	return out, "", nil
}

func appendFourBytes(out []byte, r rune) []byte {
	number := int(r) - 0x10000 + firstSupplementary
	if r <= 0xFFFF {
		number = alongRun(int(r), 1)
	}
	return append(out, byte(firstLead+number/10/leadCount/10), byte('0'+number/10/leadCount%10),
		byte(firstLead+number/10%leadCount), byte('0'+number%10))
}

// Decode implements Codec.
func (m *Multibyte) Decode(t *object.Thread, data, errors string, final bool) (string, int, error) {
	return m.decode(t, data, errors, final, false)
}

// WholeCodes is a Multibyte as in Python 2, where an error takes in all of a bad code and not just its first byte.
type WholeCodes struct{ *Multibyte }

// Decode implements Codec.
func (w WholeCodes) Decode(t *object.Thread, data, errors string, final bool) (string, int, error) {
	return w.decode(t, data, errors, final, true)
}

func (m *Multibyte) decode(t *object.Thread, data, errors string, final, wholeCodes bool) (string, int, error) {
	if text.IsASCII(data) {
		return data, len(data), nil
	}
	d := newDecoder(t, m.name, data, errors, len(data)+text.CountHigh(data)*3/4)
	return d.run(final, func() (fault, error) {
		if d.out, d.at = m.appendUsual(d.out, d.in, d.at); d.at == len(d.in) {
			return fault{}, nil
		}
		rest := d.in[d.at:]
		isFour := len(rest) > 1 && rest[1]-'0' < 10 && m.hasFourBytes()
		switch {
		case len(rest) < 2 || isFour && len(rest) < 4:
			return d.unfinished("incomplete multibyte sequence")
		case rest[0]-firstLead >= leadCount:
		case isFour && rest[2]-firstLead < leadCount && rest[3]-'0' < 10:
			number := ((int(rest[0]-firstLead)*10+int(rest[1]-'0'))*leadCount+int(rest[2]-firstLead))*10 + int(rest[3]-'0')
			if number < basicCodes {
				return d.emit(rune(alongRun(number, 0)), 4)
			}
			if r := rune(number - firstSupplementary + 0x10000); r >= 0x10000 && r <= text.MaxRune {
				return d.emit(r, 4)
			}
		}
		switch {
		case !wholeCodes:
			return d.invalid(1, illegalSequence)
		case isFour:
			return d.invalid(4, illegalSequence)
		}
		return d.invalid(2, illegalSequence)
	})
}

// appendUsual decodes the codes of one or two bytes from at on, and returns where they end.
func (m *Multibyte) appendUsual(out []byte, data string, at int) ([]byte, int) {
	for table := *m.table; at < len(data); at++ {
		lead := data[at]
		if lead < 0x80 {
			out = append(out, lead)
			continue
		}
		if at+1 == len(data) || lead-firstLead >= leadCount || data[at+1]-firstTrail >= trailCount {
			break
		}
		r := table.at(int(lead-firstLead)*trailCount + int(data[at+1]-firstTrail))
		if r == 0 {
			break
		}
		if at++; r < 0x800 {
			out = text.Append(out, rune(r))
		} else {
			out = append(out, 0xE0|byte(r>>12), 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		}
	}
	return out, at
}
