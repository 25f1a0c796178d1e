"""Two computer players play Connect Four using minimax with alpha-beta pruning."""

ROWS = 6
COLS = 7
EMPTY = "."
DEPTH = 4
GAMES = 6

# every line of four squares on the board
lines = []
for r in range(ROWS):
    for c in range(COLS):
        for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            if 0 <= r + 3 * dr < ROWS and 0 <= c + 3 * dc < COLS:
                lines.append([(r + k * dr, c + k * dc) for k in range(4)])

positions_checked = 0


def other(player):
    if player == "X":
        return "O"
    else:
        return "X"


def legal_moves(board):
    return [c for c in [3, 2, 4, 1, 5, 0, 6] if board[ROWS - 1][c] == EMPTY]


def drop(board, col, player):
    for row in range(ROWS):
        if board[row][col] == EMPTY:
            board[row][col] = player
            return row
    raise ValueError("column is full")


def has_won(board, row, col):
    player = board[row][col]
    for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        count = 1
        for sign in [1, -1]:
            r = row + sign * dr
            c = col + sign * dc
            while 0 <= r < ROWS and 0 <= c < COLS and board[r][c] == player:
                count += 1
                r += sign * dr
                c += sign * dc
        if count >= 4:
            return True
    return False


def score(board, player):
    global positions_checked
    positions_checked += 1
    total = 0
    for line in lines:
        squares = [board[r][c] for r, c in line]
        mine = squares.count(player)
        theirs = 4 - mine - squares.count(EMPTY)
        if theirs == 0:
            total += mine * mine
        elif mine == 0:
            total -= theirs * theirs
    return total


def search(board, player, depth, alpha=-10000, beta=10000):
    moves = legal_moves(board)
    if depth == 0 or len(moves) == 0:
        return score(board, player), None
    best_move = moves[0]
    for col in moves:
        row = drop(board, col, player)
        if has_won(board, row, col):
            value = 1000 + depth
        else:
            value = -search(board, other(player), depth - 1, -beta, -alpha)[0]
        board[row][col] = EMPTY
        if value > alpha:
            alpha = value
            best_move = col
        if alpha >= beta:
            break
    return alpha, best_move


for game in range(GAMES):
    board = [[EMPTY] * COLS for i in range(ROWS)]
    drop(board, game % COLS, "X")
    player = "O"
    history = ""
    winner = "nobody"
    while legal_moves(board):
        value, col = search(board, player, depth=DEPTH)
        row = drop(board, col, player)
        history += str(col)
        if has_won(board, row, col):
            winner = player
            break
        player = other(player)
    print(winner, int(history) % 99991, end="; ")
print(positions_checked)
