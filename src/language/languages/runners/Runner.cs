// Plays a C# solution many times, in a new load context, and so with new statics, for each case.
//
// Usage: Runner ASSEMBLY REQUESTS REPLIES
using System.Runtime.Loader;

const int Declined = 255;

byte[] assembly = File.ReadAllBytes(args[0]);
using FileStream requests = new(args[1], FileMode.Open, FileAccess.Read, FileShare.ReadWrite, 0);
using FileStream replies = new(args[2], FileMode.Open, FileAccess.Write, FileShare.ReadWrite, 0);
while (requests.ReadByte() >= 0)
{
    replies.WriteByte((byte)Play());
}

int Play()
{
    AssemblyLoadContext context = new(null, isCollectible: true);
    Console.SetIn(new StreamReader(Console.OpenStandardInput()));
    Console.SetOut(new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true });
    try
    {
        System.Reflection.MethodInfo main = context.LoadFromStream(new MemoryStream(assembly)).EntryPoint;
        object[] arguments = main.GetParameters().Length == 0 ? null : new object[] { Array.Empty<string>() };
        return main.Invoke(null, arguments) is int status ? status : 0;
    }
    catch (Exception)
    {
        // An uncaught exception aborts a process, which only a process can show.
        return Declined;
    }
    finally
    {
        context.Unload();
    }
}
