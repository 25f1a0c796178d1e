package random

const stateWords, middleWord = 624, 397

// twister is MT19937, the Mersenne Twister of Matsumoto and Nishimura.
type twister struct {
	state [stateWords]uint32
	used  int
}

func (g *twister) next() uint32 {
	if g.used >= stateWords {
		g.twist()
	}
	y := g.state[g.used]
	g.used++
	y ^= y >> 11
	y ^= y << 7 & 0x9D2C5680
	y ^= y << 15 & 0xEFC60000
	return y ^ y>>18
}

func (g *twister) twist() {
	const topBit = 1 << 31
	s := &g.state
	step := func(i, next, middle int) {
		y := s[i]&topBit | s[next]&^topBit
		s[i] = s[middle] ^ y>>1 ^ y&1*0x9908B0DF
	}
	// The indexes wrap round, at two places.
	for i := range stateWords - middleWord {
		step(i, i+1, i+middleWord)
	}
	for i := stateWords - middleWord; i < stateWords-1; i++ {
		step(i, i+1, i+middleWord-stateWords)
	}
	step(stateWords-1, 0, middleWord-1)
	g.used = 0
}

// seed is the authors' initialisation from a key of any length but zero.
func (g *twister) seed(key []uint32) {
	s := &g.state
	spread := func(i int) uint32 { return s[i-1] ^ s[i-1]>>30 }
	s[0] = 19650218
	for i := 1; i < stateWords; i++ {
		s[i] = 1812433253*spread(i) + uint32(i)
	}
	i := 1
	stir := func(multiplier, addend uint32) {
		s[i] = (s[i] ^ spread(i)*multiplier) + addend
		if i++; i == stateWords {
			s[0], i = s[stateWords-1], 1
		}
	}
	for k := range max(stateWords, len(key)) {
		stir(1664525, key[k%len(key)]+uint32(k%len(key)))
	}
	for range stateWords - 1 {
		stir(1566083941, -uint32(i))
	}
	s[0], g.used = 1<<31, stateWords
}
