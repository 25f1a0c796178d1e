package wire

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
)

// ProtocolVersion is the version of Jupyter's messaging protocol that we speak.
const ProtocolVersion = "5.5"

var (
	delimiter   = []byte("<IDS|MSG>")
	emptyObject = []byte("{}")
)

// Header identifies a message.
type Header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// A Message has been received and verified. Its JSON parts are left for the handler to decode.
type Message struct {
	Header                    Header
	Parent, Metadata, Content json.RawMessage
	Received                  time.Time

	rawHeader []byte   // echoed as it came, since clients may add fields
	route     [][]byte // the frames before the delimiter
	sender    *peer
}

// A Session signs and verifies messages with one key. It is safe for concurrent use.
type Session struct {
	id      string
	key     []byte
	signers sync.Pool // of hash.Hash, since setting one up costs as much as signing

	mu   sync.Mutex
	seen map[uint64]struct{} // the first bytes of each signature accepted, against replays
}

// NewSession returns a session with a fresh id. An empty key means unsigned messages.
func NewSession(key string) *Session {
	return &Session{id: uuid.NewString(), key: []byte(key), seen: map[uint64]struct{}{}}
}

// Encode returns the frames of a new message, from the delimiter on. The parent may be nil.
func (s *Session) Encode(parent *Message, msgType string, content any) ([][]byte, error) {
	body, err := marshal(content)
	if err != nil {
		return nil, fmt.Errorf("encoding %s: %w", msgType, err)
	}
	header, err := json.Marshal(Header{
		ID:       uuid.NewString(),
		Type:     msgType,
		Session:  s.id,
		Username: "obtype",
		Date:     time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"),
		Version:  ProtocolVersion,
	})
	if err != nil {
		return nil, err
	}
	frames := [][]byte{delimiter, nil, header, emptyObject, emptyObject, body}
	if parent != nil {
		frames[3] = parent.rawHeader
	}
	frames[1] = hex.AppendEncode(nil, s.sign(frames[2:]))
	return frames, nil
}

// marshal leaves <, > and & alone: reprs and SVG are full of them, and the server counts bytes.
func marshal(content any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(content)
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), err
}

// Decode verifies and parses a message. Nothing is parsed before its signature has been checked.
func (s *Session) Decode(frames [][]byte) (*Message, error) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return bytes.Equal(frame, delimiter) })
	if at < 0 || len(frames) < at+6 {
		return nil, errors.New("it is not a Jupyter message")
	}
	parts := frames[at+2 : at+6]
	if err := s.verify(frames[at+1], parts); err != nil {
		return nil, err
	}
	m := &Message{Parent: parts[1], Metadata: parts[2], Content: parts[3], Received: time.Now(), rawHeader: parts[0], route: frames[:at]}
	if err := json.Unmarshal(parts[0], &m.Header); err != nil {
		return nil, fmt.Errorf("its header is malformed: %w", err)
	}
	if m.Header.Type == "" {
		return nil, errors.New("its header has no msg_type")
	}
	for _, part := range parts[1:] {
		if !json.Valid(part) {
			return nil, errors.New("it holds malformed JSON")
		}
	}
	return m, nil
}

func (s *Session) sign(parts [][]byte) []byte {
	if len(s.key) == 0 {
		return nil
	}
	mac, ok := s.signers.Get().(hash.Hash)
	if !ok {
		mac = hmac.New(sha256.New, s.key)
	}
	defer s.signers.Put(mac)
	mac.Reset()
	for _, part := range parts {
		mac.Write(part)
	}
	return mac.Sum(nil)
}

func (s *Session) verify(signature []byte, parts [][]byte) error {
	if len(s.key) == 0 {
		return nil
	}
	want := s.sign(parts)
	if got, err := hex.AppendDecode(nil, signature); err != nil || !hmac.Equal(got, want) {
		return errors.New("its signature is missing or wrong")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	fingerprint := binary.LittleEndian.Uint64(want)
	if _, replayed := s.seen[fingerprint]; replayed {
		return errors.New("it has been received before")
	}
	s.seen[fingerprint] = struct{}{}
	return nil
}
