import io
import tokenize

for source in (
    "if 名字:  # 注释\r\n\tx = f'{a!r:>{w}}{{' '''一\n二''' \\\n  + 1\n\n# end",
    "async def f(): (\n$ 0_9)",
    "x = (1,\n",
    "if a:\n    b\n  c\n",
    "'abc",
):
    try:
        for token in tokenize.tokenize(io.BytesIO(source.encode()).readline):
            print(tokenize.tok_name[token.exact_type], *map(repr, token[1:]))
    except (SyntaxError, tokenize.TokenError) as e:
        print(repr(e))
