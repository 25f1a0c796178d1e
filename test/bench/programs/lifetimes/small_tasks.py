"""Run a producer and a consumer that gathers small tasks."""
import asyncio
async def producer(q,n):
    for i in range(n):
        await q.put(i)
    await q.put(None)
async def work(i):
    await asyncio.sleep(0); return i*i
async def consumer(q):
    t=0
    while (x:=await q.get()) is not None:
        t+=sum(await asyncio.gather(*(work(x+k) for k in range(5))))
    return t
async def main():
    q=asyncio.Queue(5)
    async with asyncio.TaskGroup() as g:
        g.create_task(producer(q,600)); c=g.create_task(consumer(q))
    print(c.result())
asyncio.run(main())
