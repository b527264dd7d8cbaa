// The query templates. Each statement finds states as `s`; `citations` is then appended to it, and cuts at the as-of
// date. A template with several statements gives all that they find. Only what both Ladybug and Neo4j accept is used.
//
// A template is headed `// name (what it looks for): what it gives`. That puts it in `tieout graph`, `Desk.facts`, the
// MCP server and the plans' `facts` tool; without the brackets it stays out of plans. A bare name is for tieout's own use.
//
// $of and $to are entities' keys. $first and $last bound the days asked about, and $as_of is never before $last
// except in `upcoming`. $always is when the seeds became known.
//
// No `WITH s` may come before `citations`: Ladybug would then read every citation in the graph, at ten times the cost.

// citations
MATCH (s)-[c:CITES]->(d:Source)
WHERE s.known <= $as_of AND c.known <= $as_of AND (s.withdrawn = 0 OR s.withdrawn > $as_of)
RETURN DISTINCT
  s.key, s.kind, s.item, s.known, s.day, s.body, c.known, c.sentence, c.amount, c.period, d.title, d.url;

// timeline (events): what happened to it
MATCH (:Entity {key: $of})-[:HAS]->(s:State)
WHERE s.known >= $first AND s.known <= $last AND s.kind <> 'estimate' AND s.kind <> 'event';
MATCH (:Entity {key: $of})-[:PARTY]->(s:State) WHERE s.known >= $first AND s.known <= $last AND s.kind = 'relation';

// results (results or guidance): its results, guidance and analysts' estimates
MATCH (:Entity {key: $of})-[:HAS]->(s:State)
WHERE s.known >= $first AND s.known <= $last AND s.kind IN ['result', 'guidance', 'estimate'];

// relations (relations): its relations, and those of its partners
MATCH (:Entity {key: $of})-[:PARTY]->(s:State) WHERE s.known >= $first AND s.known <= $last AND s.kind = 'relation';
MATCH (:Entity {key: $of})-[:PARTY]->(r:State)<-[:PARTY]-(near:Entity)
WHERE r.kind = 'relation' AND r.known >= $first AND r.known <= $last AND near.key <> $of
WITH DISTINCT near
MATCH (near)-[:PARTY]->(s:State) WHERE s.kind = 'relation' AND s.known >= $first AND s.known <= $last;

// path (link): what links it and a second entity
MATCH (:Entity {key: $of})-[:PARTY]->(s:State)<-[:PARTY]-(:Entity {key: $to})
WHERE s.kind = 'relation' AND s.known >= $first AND s.known <= $last;
MATCH (:Entity {key: $of})-[:PARTY]->(s:State)<-[:PARTY]-(via:Entity)-[:PARTY]->(r:State)<-[:PARTY]-(:Entity {key: $to})
WHERE s.kind = 'relation' AND r.kind = 'relation' AND via.key <> $of AND via.key <> $to
  AND s.known >= $first AND s.known <= $last AND r.known >= $first AND r.known <= $last;
MATCH (:Entity {key: $to})-[:PARTY]->(s:State)<-[:PARTY]-(via:Entity)-[:PARTY]->(r:State)<-[:PARTY]-(:Entity {key: $of})
WHERE s.kind = 'relation' AND r.kind = 'relation' AND via.key <> $of AND via.key <> $to
  AND s.known >= $first AND s.known <= $last AND r.known >= $first AND r.known <= $last;

// members (companies): a theme's companies
MATCH (:Entity {key: $of})-[:PARTY]->(s:State)
WHERE s.kind = 'theme' AND (s.known >= $first OR s.known = $always) AND s.known <= $last;

// history (readings or decisions): an indicator's readings, or a central bank's decisions
MATCH (:Entity {key: $of})-[:HAS]->(s:State)
WHERE s.kind IN ['reading', 'policy'] AND s.known >= $first AND s.known <= $last;

// causes (moves or their causes): its moves, and what became known on those days, which is no proof of a cause
MATCH (:Entity {key: $of})-[:HAS]->(s:State) WHERE s.kind = 'move' AND s.known >= $first AND s.known <= $last;
MATCH (:Entity {key: $of})-[:HAS]->(s:State)
WHERE s.kind IN ['result', 'guidance', 'rating'] AND s.known >= $first - 1 AND s.known <= $last;
MATCH (:Entity {key: $of})-[:PARTY]->(s:State) WHERE s.kind = 'relation' AND s.known >= $first - 1 AND s.known <= $last;

// upcoming (dates): its dates in the next 60 days
MATCH (:Entity {key: $of})-[:HAS]->(s:State) WHERE s.kind = 'event' AND s.day >= $first AND s.day <= $last;

// around: a little of everything
MATCH (:Entity {key: $of})-[:HAS]->(s:State) WHERE s.known >= $first AND s.known <= $last;
MATCH (:Entity {key: $of})-[:PARTY]->(s:State) WHERE s.known >= $first AND s.known <= $last;

// entity
MATCH (e:Entity {key: $of}) RETURN e.id, e.kind, e.name;

// meanings
MATCH (:Meta {key: $of})-[:MEANS]->(e:Entity) RETURN e.id, e.kind, e.name, e.vector;
