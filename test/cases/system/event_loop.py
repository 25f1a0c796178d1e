"""asyncio's tasks, queues, timeouts and groups."""
import asyncio
import contextvars
import gc

request = contextvars.ContextVar("request")


async def work(name, steps):
    request.set(name)
    for _ in range(steps):
        await asyncio.sleep(0)
    print("finished", request.get())
    return steps


async def fail():
    raise ValueError("boom")


async def numbers():
    try:
        yield 1
        yield 2
    finally:
        print("generator closed")


class Noisy:
    def __del__(self):
        print("finalised")


async def lifetimes():
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(lambda loop, context: print(context["message"]))
    noisy = Noisy()
    await asyncio.sleep(0)
    del noisy
    print("after del")
    task = asyncio.create_task(fail())
    await asyncio.wait([task])
    del task
    gc.collect()
    print("after the failed task")

    async def forever():
        await loop.create_future()

    asyncio.create_task(forever())
    await asyncio.sleep(0)
    gc.collect()
    print(len(asyncio.all_tasks()), type(asyncio.current_task()))


async def main():
    await lifetimes()
    print(await asyncio.gather(work("slow", 3), work("quick", 1)))
    box = asyncio.Queue(1)
    putter = asyncio.gather(*(box.put(i) for i in range(3)))
    print([await box.get() for _ in range(3)], await putter)
    try:
        await asyncio.wait_for(asyncio.sleep(60), 0.01)
    except TimeoutError:
        print("timed out")
    try:
        async with asyncio.TaskGroup() as group:
            sleeper = group.create_task(asyncio.sleep(60))
            group.create_task(fail())
    except* ValueError as failed:
        print(failed.exceptions, sleeper.cancelled())
    print(await asyncio.to_thread(sum, range(10)))
    global kept
    kept = numbers()
    print(await anext(kept))


asyncio.run(main())
