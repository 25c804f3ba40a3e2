// The skeleton of an adapter between `dataudit movement --engine` and a client or server in C# (.NET 8).
//
// Fill in MyEngine, and start with --level 1. As it stands it is a ghost that goes wherever it is told.
using System;
using System.Linq;
using System.Numerics;
using System.Text.Json.Nodes;

/// A position is the mover's origin, in metres from the south-west corner of its cell's landblock.
record Place(uint Cell, Vector3 Position);

class MyEngine(string datFolder)
{
    Place place = new(0, Vector3.Zero);

    /// Open the DATs that are in this folder, and load each landblock before a mover needs it.
    public string DatFolder { get; } = datFolder;

    /// Make a new player (Setup 0x02000001), and place it as a teleport does, without sliding. Null if it does not fit.
    public Place? Start(uint guid, Place given) => place = given;

    /// One transition by this offset. Keep its contact plane and sliding normal for the next.
    public Place Move(Vector3 offset) => place = place with { Position = place.Position + offset };
}

static class Adapter
{
    static void Main()
    {
        var engine = new MyEngine(Environment.GetEnvironmentVariable("DATSCOPE_DAT_DIR") ?? ".");
        while (Console.ReadLine() is string line)
        {
            JsonNode query = JsonNode.Parse(line)!;
            JsonObject answer;
            try
            {
                answer = IsPlainWalk(query) ? Walk(engine, query) : new() { ["unsupported"] = true };
            }
            catch (Exception error)
            {
                answer = new() { ["error"] = error.Message };
            }
            answer["id"] = (long)query["id"]!;
            Console.WriteLine(answer.ToJsonString());  // The console flushes each line, which the grader waits for.
        }
    }

    /// Tier 1. Each further tier is some of these keys (docs/model/queries.md 3).
    static bool IsPlainWalk(JsonNode query)
    {
        string[] further = ["airborne", "slide", "rotation", "objects", "without", "admitted", "refused"];
        JsonNode? mover = query["mover"];
        return (string?)query["op"] == "walk" && further.All(key => query[key] is null)
            && (string?)mover!["setup"] == "0x02000001" && mover["scale"] is null
            && mover["flags"]!.ToJsonString() == """["player","edge_slide","gravity"]""";
    }

    static JsonObject Walk(MyEngine engine, JsonNode query)
    {
        Place? start = engine.Start(Id(query["mover"]!["guid"]!), new(Id(query["cell"]!), Vector(query["position"]!)));
        var steps = new JsonArray();
        if (start is not null)
        {
            foreach (JsonNode? offset in query["offsets"]!.AsArray()) steps.Add(Json(engine.Move(Vector(offset!))));
        }
        return new() { ["start"] = start is null ? null : Json(start), ["steps"] = steps };
    }

    static uint Id(JsonNode hex) => Convert.ToUInt32((string)hex!, 16);

    static Vector3 Vector(JsonNode xyz) => new((float)xyz[0]!, (float)xyz[1]!, (float)xyz[2]!);

    /// Any further key of an answer, such as "contact", is judged once you give it.
    static JsonNode Json(Place place) => new JsonObject
    {
        ["cell"] = $"0x{place.Cell:X8}",
        ["position"] = new JsonArray(place.Position.X, place.Position.Y, place.Position.Z),
    };
}
